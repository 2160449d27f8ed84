"""Seeing into a running server: its metrics, its waiting polls and, on Linux, its processes."""

import os
import sys
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.request("GET", "/metrics").ok())
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def waiting_poll(pool, table, who):
    """With one listener a token, the poll is known to be waiting once it has evicted a socket."""
    placeholder = table.socket(who)
    seq = placeholder.next("snapshot")["table"]["seq"]
    poll = pool.submit(table.get, who, f"events?after={seq}&wait=30")
    assert placeholder.close_code() == 4409
    return poll


def worker_ids(server):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            state, parent = (process / "stat").read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if int(parent) == server.process.pid and state != "Z":
            found.append(int(process.name))
    return found


def resident_bytes(server):
    pages = sum(int(Path(f"/proc/{worker}/statm").read_text().split()[1]) for worker in worker_ids(server))
    return pages * os.sysconf("SC_PAGE_SIZE")


def serve_with_clock_off_by(seconds):
    """A `command` for a Server whose wall clock is wrong."""
    script = (
        "import time; true_ns = time.time_ns\n"
        f"time.time_ns = lambda: true_ns() + {round(seconds * 10**9)}\n"
        "time.time = lambda: time.time_ns() / 1e9\n"
        "from spoons_api.cli.main import main; main(['serve'])"
    )
    return (sys.executable, "-c", script)
