"""Records what a release answers: `python -m tests.release.record CHECKOUT`, with a `.venv` in that checkout.

The recordings are of version 1.0.0. They are never made again from later code: they are what it is held to.
"""

import lzma
import sys
import tempfile
from pathlib import Path

import yaml

from tests.support.processes import Server

from .compare import vocabulary
from .games import GAMES
from .keyed import KEYED
from .names import public_names
from .refusals import REFUSALS
from .script import Script
from .transcript import RECORDINGS, SETTINGS, Visit, save


def _release(checkout, folder):
    return Server(folder, [checkout / ".venv/bin/spoons", "serve"], {"PYTHONPATH": ""}, **SETTINGS)


def _run(plays, server):
    for seed, play in enumerate(plays, 1):
        with Visit(server.port) as visit:
            script = Script(visit, seed)
            play(script)
        yield play.__name__, script


def record_answers(checkout):
    with tempfile.TemporaryDirectory() as folder, _release(checkout, folder) as server:
        tables = {name: script.steps for name, script in _run((*GAMES, *REFUSALS), server)}
    known = vocabulary(step for steps in tables.values() for step in steps)
    save("answers", {"tables": tables, "vocabulary": known})


def record_keys(checkout):
    with tempfile.TemporaryDirectory() as folder, _release(checkout, folder) as server:
        tables = {
            name: {"code": script.visit.code, "tokens": script.visit.tokens, "steps": script.steps}
            for name, script in _run(KEYED, server)
        }
        server.process.terminate()
        server.process.wait()
        (RECORDINGS / "keys.sqlite.xz").write_bytes(lzma.compress((Path(folder) / "spoons.db").read_bytes()))
    save("keys", tables)


def record_names(checkout):
    save("names", sorted(public_names(yaml.safe_load((checkout / "openapi.yaml").read_text()))))


if __name__ == "__main__":
    for record in (record_answers, record_keys, record_names):
        record(Path(sys.argv[1]).resolve())
