"""Packs the old entries of a Redis log into compressed chunks, and reads logs that are partly packed.

Packing moves a run of entries out of the streams `log` and `landmarks`. The indexed entries become a chunk in
`packed-landmarks`, and the others a chunk in `packed`. A chunk's stream id is `LAST-FIRST`, the run's positions.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import gevent

from ..base import DamagedTable, Entry
from ..packing import CHUNK_ENTRIES, compress, entries_between, next_chunk
from .client import Call, Client, Script
from .keys import STORE_FORMAT, key

_READ = Script("read")
_PACK = Script("pack")
_STUB = b'{"format":%d}' % STORE_FORMAT


def entries_of(rows: Iterable[Any]) -> list[Entry]:
    """Converts the rows of an XRANGE reply to entries."""
    try:
        return [Entry(int(at.partition(b"-")[0]), fields[1].decode(), fields[3]) for at, fields in rows]
    except (IndexError, ValueError) as error:
        raise DamagedTable("an entry of the log is damaged") from error


def read(client: Client, table: str, parts: Sequence[str], first: int, last: int | None) -> list[Entry]:
    chunks, rows = client.ask(_READ(table, parts, first, "+" if last is None else last), confirmed=True)
    return entries_between(chunks, first, last) + entries_of(rows)


def pack_some(client: Client, table: str, through: int) -> bool:
    """Compresses the next run of entries, up to position `through` at most. Returns whether more may remain."""
    plain_from = client.ask(Call(table, ("HGET", key(table, "meta"), "plain_from")))
    if plain_from is None or int(plain_from) > through:
        return False
    entries = next_chunk(_range(client, table, "log", int(plain_from), through))
    if not entries:
        return False
    first, last = entries[0], entries[-1]
    indexed = _range(client, table, "landmarks", first.position, last.position)
    positions = {entry.position for entry in indexed}
    others = [entry for entry in entries if entry.position not in positions]
    chunks = [gevent.get_hub().threadpool.apply(compress, (part,)) for part in (others, indexed)]
    parts = ("log", "meta", "landmarks", "packed", "packed-landmarks")
    return bool(client.ask(_PACK(table, parts, first.position, last.position, last.id, *chunks, _STUB)))


def _range(client: Client, table: str, part: str, first: int, last: int) -> list[Entry]:
    return entries_of(client.ask(Call(table, ("XRANGE", key(table, part), first, last, "COUNT", CHUNK_ENTRIES))))
