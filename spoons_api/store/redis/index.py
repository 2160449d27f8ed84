"""Lists of tables.

A table's listing is stored with its log, in `meta`. The node that wrote it then copies it here, and a reminder sees to
that if the node dies first. A listing is a line of `POSITION PLACE LIST...`, and then its body.
"""

from collections.abc import Iterator, Mapping, Sequence

from ..base import Entry, Index, Listing, Page, StoreError
from .client import Call, Client, Script
from .clock import SharedClock
from .keys import BACKSTOP_MS, TABLE_PARTS, key
from .reminders import HOLD_MS, Reminders

RELIST = "relist"
EXPIRE = "expire"
SCAN_STEP = 200
_TAG = "index"
_PARTS = ("listings", "lists")

# All the lists are one sorted set, whose members are `LIST PLACE`.
_PUT = Script("""
local listings, lists = unpack(KEYS)
local id, new, only_if_newer = unpack(ARGV)
local function each_member(listing, ...)
  local place, names = listing:match('^%d+ (%S+)([^\\n]*)')
  for name in names:gmatch('%S+') do
    local command = {...}
    table.insert(command, name .. ' ' .. place)
    redis.call(unpack(command))
  end
end
local old = redis.call('HGET', listings, id)
if old == new then return 0 end
if old and only_if_newer == '1' and tonumber(old:match('%d+')) > tonumber(new:match('%d+')) then return 0 end
if old then each_member(old, 'ZREM', lists) end
if new == '' then return redis.call('HDEL', listings, id) end
redis.call('HSET', listings, id, new)
each_member(new, 'ZADD', lists, 0)
return 1
""")

_PAGE = Script("""
local listings, lists = unpack(KEYS)
local name, cursor, limit = unpack(ARGV)
local rows, prefix = {}, name .. ' '
local members = redis.call('ZREVRANGEBYLEX', lists, '(' .. prefix .. cursor, '[' .. prefix, 'LIMIT', 0, limit)
for _, member in ipairs(members) do
  local place = member:sub(#prefix + 1)
  local listing = redis.call('HGET', listings, place:sub(16))
  table.insert(rows, {place, listing:sub(listing:find('\\n') + 1)})
end
return rows
""")

# An earlier version appends without changing `head`.
_IS_MISSING = Script("""
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local head, listing = unpack(redis.call('HMGET', KEYS[2], 'head', 'listing'))
return last and (not listing or head ~= last[1]:match('%d+'))
""")

_ADOPT = Script("""
local head, id, listing, expires_at, life = unpack(ARGV)
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if not last or last[2][2] ~= id then return 0 end
redis.call('HSET', KEYS[2], 'head', head, 'expires_at', expires_at, 'listing', listing)
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, life) end
return 1
""")


def encode(table: str, position: int, listing: Listing) -> bytes:
    return " ".join((str(position), listing.place(table), *listing.lists)).encode() + b"\n" + listing.body


class RedisIndex(Index):
    def __init__(self, client: Client, clock: SharedClock, upkeep: Reminders) -> None:
        self._client, self._clock, self._upkeep = client, clock, upkeep

    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        rows = self._client.ask(_PAGE(_TAG, _PARTS, name, cursor or "~", limit + 1))
        return Page.of([(place.decode(), body) for place, body in rows], limit)

    def put(self, listings: Mapping[str, bytes]) -> None:
        self._client.run([_PUT(_TAG, _PARTS, table, listing, 1) for table, listing in listings.items()])

    def relist(self, tables: Sequence[str]) -> set[str]:
        """Makes the index agree with these tables, even one that has gone or lost its tail. Returns those that do."""
        asked = [Call(table, ("HGET", key(table, "meta"), "listing")) for table in tables]
        found = zip(tables, self._client.run(asked, confirmed=True), strict=True)
        listings = {table: listing or b"" for table, listing in found if not isinstance(listing, StoreError)}
        puts = [_PUT(_TAG, _PARTS, table, listing, 0) for table, listing in listings.items()]
        replies = zip(listings, self._client.run(puts, confirmed=True), strict=True)
        return {table for table, reply in replies if not isinstance(reply, StoreError)}

    def missing(self) -> Iterator[list[str]]:
        self._clock.start()
        for home in list(self._client.topology.homes().values()):
            cursor = b"0"
            while True:
                scan = ("SCAN", cursor, "MATCH", key("*", "log"), "COUNT", SCAN_STEP)
                cursor, logs = self._client.ask(Call(home, scan))
                tables = [log.decode().partition("{")[2].partition("}")[0] for log in logs]
                replies = self._client.run([_IS_MISSING(table, ("log", "meta")) for table in tables])
                yield [table for table, reply in zip(tables, replies, strict=True) if reply]
                if cursor == b"0":
                    break

    def add(self, table: str, last: Entry, listing: Listing, expires_at: int) -> bool:
        now, encoded = self._clock.now(), encode(table, last.position, listing)
        life = max(expires_at - now, 0) + BACKSTOP_MS
        calls = [
            self._upkeep.add(table, EXPIRE, expires_at),
            self._upkeep.add(table, RELIST, now + HOLD_MS),
            _ADOPT(table, TABLE_PARTS, last.position, last.id, encoded, expires_at, life),
        ]
        *_, adopted = self._client.run(calls)
        if isinstance(adopted, StoreError):
            raise adopted
        if adopted:
            self.put({table: encoded})
        return bool(adopted)
