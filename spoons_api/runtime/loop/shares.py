"""Sharing a cycle among addresses, so that one with many busy tables keeps nobody else waiting."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scheduler import ScheduledTable

WRITE_SECONDS = 10e-6
"""About what one listener's write costs, which comes after the turn."""
SHARE_SECONDS = 0.002
"""How much of one cycle an address's tables get. The rest of them wait until every socket has been looked at."""


def within_shares(tables: list["ScheduledTable"], put_off: list["ScheduledTable"]) -> Iterator["ScheduledTable"]:
    """Times each turn as it is taken. A table is put off only if everyone who waits for it has had their share."""
    used: dict[str, float] = defaultdict(float)
    for table in tables:
        payer = min((job.payer for job in table.jobs), key=used.__getitem__) if table.jobs else table.payer
        if payer and used[payer] > SHARE_SECONDS:
            put_off.append(table)
            continue
        began = time.perf_counter()
        yield table
        used[payer] += time.perf_counter() - began + WRITE_SECONDS * len(table.live.listeners)
