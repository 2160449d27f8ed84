"""Compressing the past of a log. This is layout 2; a log with nothing packed is layout 1.

A run of entries moves out of `log` and `landmarks`, into one chunk each in `packed` and `packed-landmarks`. A chunk's
stream id is its last and its first position. An entry is in one chunk or the other, never both.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import gevent

from ..base import DamagedTable, Entry
from ..packing import CHUNK_ENTRIES, compress, entries_between, next_chunk
from .client import Call, Client, Script
from .keys import key

LAYOUT = 2

# KEYS are a stream of plain entries, and then streams of chunks.
_READ = Script("""
local first, last, found, plain_from = ARGV[1], ARGV[2], {}, tonumber(ARGV[1])
for index = 2, #KEYS do
  local chunks = redis.call('XRANGE', KEYS[index], first, last)
  local next = last ~= '+' and redis.call('XRANGE', KEYS[index], last + 1, '+', 'COUNT', 1)[1]
  if next and tonumber(next[1]:match('-(%d+)')) <= tonumber(last) then table.insert(chunks, next) end
  for _, chunk in ipairs(chunks) do
    table.insert(found, chunk[2][2])
    plain_from = math.max(plain_from, chunk[1]:match('%d+') + 1)
  end
end
return {found, redis.call('XRANGE', KEYS[1], plain_from, last)}
""")

# An append is checked against the id of the log's last entry, so if that is packed a stub stays in its place.
_PACK = Script(f"""
local log, meta, landmarks, packed, packed_landmarks = unpack(KEYS)
local first, last, last_id, others, marked = unpack(ARGV)
local ends_with = redis.call('XRANGE', log, last .. '-0', last .. '-0')[1]
if redis.call('HGET', meta, 'plain_from') ~= first or not ends_with or ends_with[2][2] ~= last_id then return 0 end
redis.call('XADD', packed, last .. '-' .. first, 'entries', others)
redis.call('XADD', packed_landmarks, last .. '-' .. first, 'entries', marked)
redis.call('HSET', meta, 'plain_from', last + 1)
local later = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][1]:match('%d+') - last
if later == 0 then redis.call('XADD', log, last .. '-1', 'id', last_id, 'body', '{{"format":{LAYOUT}}}') end
redis.call('XTRIM', log, 'MAXLEN', math.max(later, 1))
redis.call('XTRIM', landmarks, 'MAXLEN', #redis.call('XRANGE', landmarks, last + 1, '+'))
local life = redis.call('PTTL', log)
if life > 0 then for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, life) end end
return 1
""")


def entries_of(rows: Iterable[Any]) -> list[Entry]:
    """From a stream's rows, as Redis sends them."""
    try:
        return [Entry(int(at.partition(b"-")[0]), fields[1].decode(), fields[3]) for at, fields in rows]
    except (IndexError, ValueError) as error:
        raise DamagedTable("an entry of the log is damaged") from error


def read(client: Client, table: str, parts: Sequence[str], first: int, last: int | None) -> list[Entry]:
    chunks, rows = client.ask(_READ(table, parts, first, "+" if last is None else last), confirmed=True)
    return entries_between(chunks, first, last) + entries_of(rows)


def pack_some(client: Client, table: str, through: int) -> bool:
    """Packs the next chunk of what lies at or before `through`. Returns whether there may be more."""
    # A table that a version without packing opened has no `plain_from`, and stays as that version can read it.
    plain_from = client.ask(Call(table, ("HGET", key(table, "meta"), "plain_from")))
    if plain_from is None or int(plain_from) > through:
        return False
    entries = next_chunk(_range(client, table, "log", int(plain_from), through))
    if not entries:
        return False
    first, last = entries[0], entries[-1]
    marked = _range(client, table, "landmarks", first.position, last.position)
    positions = {entry.position for entry in marked}
    others = [entry for entry in entries if entry.position not in positions]
    chunks = [gevent.get_hub().threadpool.apply(compress, (part,)) for part in (others, marked)]
    parts = ("log", "meta", "landmarks", "packed", "packed-landmarks")
    return bool(client.ask(_PACK(table, parts, first.position, last.position, last.id, *chunks)))


def _range(client: Client, table: str, part: str, first: int, last: int) -> list[Entry]:
    return entries_of(client.ask(Call(table, ("XRANGE", key(table, part), first, last, "COUNT", CHUNK_ENTRIES))))
