"""Redis or Valkey Streams, for any number of processes. The stream's order is the only coordination."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha1
from typing import Any, TypeVar

import gevent
import redis
from gevent.lock import Semaphore
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, ReadOnlyError
from redis.retry import Retry

from .base import MAX_OVERTAKEN, Append, DamagedTable, Entry, Outcome, Overtaken, Store, StoreError
from .redis_watch import Watcher

T = TypeVar("T")

TIMEOUT_SECONDS = 0.8
ATTEMPTS = 3
REST_SECONDS = 0.2
CLOCK_REFRESH_SECONDS = 10
APPEND_LIFE_MS = 5000
"""An append that waited out an outage in some buffer must not land: it would spend time that nobody had."""

# XADD alone would accept a gap or a deleted log. It is the first write, so a full Redis applies nothing.
_APPEND = f"""
local log, landmarks, snapshot = KEYS[1], KEYS[2], KEYS[3]
local after, after_position, position, id, body, not_after, expires_at, renews, landmark, state = unpack(ARGV)
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local ends_there = (last and last[2][2] or '') == after
if not ends_there then
  local stored = position and redis.call('XRANGE', log, position .. '-0', position .. '-0')[1]
  if stored and stored[2][2] == id then return 1 end
  if not last or tonumber(last[1]:match('%d+')) - after_position > {MAX_OVERTAKEN} then return 0 end
  local rest = redis.call('XRANGE', log, after_position, '+')
  local first = table.remove(rest, 1)
  return first and first[2][2] == after and rest or 0
end
if not position then return 1 end
local time = redis.call('TIME')
if time[1] * 1000 + time[2] / 1000 > tonumber(not_after) then
  return redis.error_reply('LATE the append came too late')
end
redis.call('XADD', log, position .. '-0', 'id', id, 'body', body)
if landmark == '1' then redis.call('XADD', landmarks, position .. '-0', 'id', id, 'body', body) end
if state ~= '' then redis.call('SET', snapshot, state) end
if renews == '1' or landmark == '1' or state ~= '' then
  for _, key in ipairs(KEYS) do redis.call('PEXPIREAT', key, expires_at) end
end
redis.call('PUBLISH', log, position)
return 1
"""
_APPEND_SHA = sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()


def _key(table: str, part: str) -> str:
    return f"spoons:{{{table}}}:{part}"  # The braces are a hash tag: one table stays on one shard.


def _arguments(append: Append, not_after: int) -> tuple[Any, ...]:
    keys = [_key(append.table, part) for part in ("log", "landmarks", "snapshot")]
    if append.entry is None:
        return (3, *keys, append.after.id, append.after.position)
    extras = (append.expires_at, int(append.renews), int(append.landmark), append.snapshot or b"")
    return (3, *keys, append.after.id, append.after.position, *append.entry, not_after, *extras)


def _entries(rows: Iterable[tuple[bytes, dict[bytes, bytes]]]) -> list[Entry]:
    try:
        return [Entry(int(at.partition(b"-")[0]), fields[b"id"].decode(), fields[b"body"]) for at, fields in rows]
    except (KeyError, ValueError) as error:
        raise DamagedTable("an entry of the log is damaged") from error


class RedisStore(Store):
    shared = True

    def __init__(self, url: str) -> None:
        try:
            pool = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=32,
                timeout=TIMEOUT_SECONDS,
                socket_timeout=TIMEOUT_SECONDS,
                socket_connect_timeout=TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 0),
                protocol=2,
            )
            # Taking a connection from the pool yields to every other greenlet, which gives rival nodes a head start.
            self._appender: Any = pool.connection_class(**pool.connection_kwargs)
        except (ValueError, TypeError, redis.RedisError):
            # The library's message can quote the password.
            raise StoreError("not a usable Redis URL: check its port and its options") from None
        self._redis: Any = redis.Redis(connection_pool=pool)
        self._append_lock = Semaphore()
        self._appender.register_connect_callback(self._renew_readers)
        self._watcher = Watcher(self._redis, self._changed)
        self._resting_until = 0.0
        self._clock_offset = time.time() - time.monotonic()
        self._clock_read_at: float | None = None

    def _call(self, work: Callable[[], T]) -> T:
        """Everything sent here is safe to send twice, so a lost reply is settled by sending it again."""
        for attempt in range(1, ATTEMPTS + 1):
            if time.monotonic() < self._resting_until:
                raise StoreError("Redis cannot be reached")
            try:
                if self._clock_read_at is None:
                    self._read_clock()
                return work()
            except (redis.ConnectionError, redis.TimeoutError) as error:
                if attempt == ATTEMPTS:
                    # Resting answers the requests that queued meanwhile at once, not one timeout each.
                    self._resting_until, self._clock_read_at = time.monotonic() + REST_SECONDS, None
                    raise StoreError(f"Redis cannot be reached: {error}") from error
                gevent.sleep(0.02 * (attempt - 1))
            except redis.RedisError as error:
                raise self._refused(error) from error
        raise AssertionError("unreachable")

    def _refused(self, error: Exception) -> StoreError:
        if isinstance(error, ReadOnlyError):  # After a failover the same address leads to the new primary.
            self._renew_readers(self._appender)
            self._appender.mark_for_reconnect()
            self._watcher.reconnect()
        if isinstance(error, ReadOnlyError) or str(error).startswith("LATE"):
            self._clock_read_at = None
        return (DamagedTable if "WRONGTYPE" in str(error) else StoreError)(f"Redis: {error}")

    def _renew_readers(self, _appender: object) -> None:
        """A new connection may lead to a new primary, and reads must go where appends do."""
        self._redis.connection_pool.disconnect(inuse_connections=False)

    def _read_clock(self) -> None:
        """Each reading bounds the offset. One that is still in bounds stays, so slow readings do no harm."""
        for _ in range(3):
            asked = time.monotonic()
            seconds, microseconds = self._redis.time()
            told = seconds + microseconds / 1e6
            self._clock_offset = min(max(self._clock_offset, told - time.monotonic()), told - asked)
        self._clock_read_at = time.monotonic()

    def now(self) -> int:
        return self._time_at(time.monotonic())

    def _time_at(self, moment: float) -> int:
        return int((moment + self._clock_offset) * 1000)

    def append(self, appends: list[Append]) -> list[Outcome | StoreError]:
        began = time.monotonic()  # Sending it again gives it no longer a life.
        try:
            replies = self._call(lambda: self._send(appends, self._time_at(began) + APPEND_LIFE_MS))
        except StoreError as error:
            return [error] * len(appends)
        return [self._outcome(reply) for reply in replies]

    def _outcome(self, reply: Any) -> Outcome | StoreError:
        if isinstance(reply, list):
            try:
                return Overtaken(_entries((at, dict(zip(flat[::2], flat[1::2], strict=True))) for at, flat in reply))
            except DamagedTable as error:
                return error
        return self._refused(reply) if isinstance(reply, Exception) else bool(reply == 1)

    def _send(self, appends: list[Append], not_after: int, load_script: bool = False) -> list[Any]:
        commands = [("EVALSHA", _APPEND_SHA, *_arguments(append, not_after)) for append in appends]
        if load_script:
            commands.insert(0, ("SCRIPT", "LOAD", _APPEND))
        with self._append_lock:
            if self._appender.should_reconnect():
                self._appender.disconnect()
            self._appender.send_packed_command(self._appender.pack_commands(commands), check_health=False)
            replies = [self._reply() for _ in commands][-len(appends) :]
        if not load_script and any(isinstance(reply, NoScriptError) for reply in replies):
            return self._send(appends, not_after, load_script=True)
        return replies

    def _reply(self) -> Any:
        try:
            return self._appender.read_response()
        except redis.ResponseError as error:
            return error
        except BaseException:
            self._appender.disconnect()  # Or the replies that are left would be taken for the next appends'.
            raise

    def _range(self, key: str, first: str, last: str) -> list[Entry]:
        return _entries(self._call(lambda: self._redis.xrange(key, first, last)))

    def read(self, table: str, first: int, last: int | None = None) -> list[Entry]:
        return self._range(_key(table, "log"), str(first), "+" if last is None else str(last))

    def landmarks(self, table: str) -> list[Entry]:
        return self._range(_key(table, "landmarks"), "-", "+")

    def snapshot(self, table: str) -> bytes | None:
        # Unlike GET, MGET takes a key of the wrong type for a missing one.
        snapshot: bytes | None = self._call(lambda: self._redis.mget(_key(table, "snapshot")))[0]
        return snapshot

    def watch(self, table: str) -> None:
        self._watcher.add(_key(table, "log"), table)

    def unwatch(self, table: str) -> None:
        self._watcher.remove(_key(table, "log"))

    def _changed(self, table: str, position: int | None) -> None:
        if self.on_change:
            self.on_change(table, position)

    def check(self) -> None:
        self._call(lambda: self._redis.set("spoons:ready", 1, px=1000))

    def maintain(self) -> None:
        """Redis frees expired tables by itself."""
        if self._clock_read_at is None or time.monotonic() - self._clock_read_at > CLOCK_REFRESH_SECONDS:
            self._call(self._read_clock)

    def close(self) -> None:
        self._watcher.stop()
        with suppress(redis.RedisError):
            self._appender.disconnect()
            self._redis.connection_pool.disconnect()
