"""Routes commands to their shards, and retries those that fail.

Every command sent through this module must be idempotent, because a command whose reply is lost is sent again.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any, NamedTuple

import gevent
import redis
from redis.exceptions import (
    AskError,
    ClusterDownError,
    MasterDownError,
    MovedError,
    NoScriptError,
    ReadOnlyError,
    TryAgainError,
)

from ..base import DamagedTable, StoreError
from .connection import UNREACHABLE, Command
from .inspection import IS_A_CLUSTER, Findings
from .keys import key
from .shard import KnownReplicas, Shard
from .topology import Topology

ATTEMPTS = 6
ATTEMPTS_UNANSWERED = 3
REPLICA_WAIT_MS = 500
REFRESH_WAIT_SECONDS = 0.3


class Call(NamedTuple):
    tag: str
    """The hash tag of the command's keys."""
    command: Command
    script: str = ""
    durable_only: bool = False
    """True for a write that will be acknowledged to a user. It fails if Redis's configuration could lose it."""


class Script:
    """A Lua script from the `lua` folder. Calling it builds a Call whose keys are `key(tag, part)` for each part."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_text()
        self._sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()

    def __call__(
        self, tag: str, parts: Sequence[str], *arguments: str | bytes | int, durable_only: bool = False
    ) -> Call:
        keys = [key(tag, part) for part in parts]
        return Call(tag, ("EVALSHA", self._sha, len(keys), *keys, *arguments), self.source, durable_only)


_MARK = Script("mark")


class _Unconfirmed(redis.ResponseError):
    """Too few replicas confirmed that they have the data that a reply was based on."""


class Client:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology

    def ask(self, call: Call, confirmed: bool = False) -> Any:
        return self.ask_all([call], confirmed)[0]

    def ask_all(self, calls: Sequence[Call], confirmed: bool = False) -> list[Any]:
        """Like `run`, but raises the first error instead of returning it."""
        replies = self.run(calls, confirmed)
        if error := next((reply for reply in replies if isinstance(reply, StoreError)), None):
            raise error
        return replies

    def run(self, calls: Sequence[Call], confirmed: bool = False, appending: bool = False) -> list[Any]:
        """Sends one pipeline to each shard concurrently, and returns each call's reply or StoreError.

        With `confirmed`, a reply is returned only once the replicas have all the data that it reflects, whichever node
        wrote that data. With `appending`, the calls use the connection that is reserved for appends.
        """
        if calls:
            self.topology.start()
        replies: list[Any] = [None] * len(calls)
        waiting = list(range(len(calls)))
        for attempt in range(1, ATTEMPTS + 1):
            by_shard: dict[Shard | None, list[int]] = defaultdict(list)
            for index in waiting:
                by_shard[self.topology.shard_of(calls[index].tag)].append(index)
            jobs = [(shard, [calls[i] for i in indexes], confirmed, appending) for shard, indexes in by_shard.items()]
            beside = [gevent.spawn(self._send, *job, attempt) for job in jobs[1:]]
            answers = [self._send(*job, attempt) for job in jobs[:1]] + [sending.get() for sending in beside]
            waiting = []
            for indexes, answer in zip(by_shard.values(), answers, strict=True):
                for index, reply in zip(indexes, answer, strict=True):
                    replies[index] = reply
                    if isinstance(reply, redis.RedisError):
                        replies[index] = StoreError(f"Redis: {reply}")
                        waiting.append(index)
            if not waiting:
                break
            waiting.sort()
            gevent.sleep(0.01 * (attempt - 1))
        return replies

    def inspect(self) -> list[Findings]:
        """Inspects the configuration of every reachable shard."""
        self.topology.start()
        asked = [gevent.spawn(_inspect, shard) for shard in self.topology.shards()]
        return [findings for asking in asked if (findings := asking.get())]

    def _send(
        self, shard: Shard | None, calls: list[Call], confirmed: bool, appending: bool, attempt: int
    ) -> list[Any]:
        """Sends the calls once. Among the replies, a RedisError can be retried and a StoreError is final."""
        if shard is None or shard.fault():
            self.topology.refresh()
            why = shard and shard.fault()
            return [StoreError(why or f"Redis cannot be reached: {self.topology.fault}")] * len(calls)
        try:
            replies = self._exchange_if_safe(shard, calls, confirmed, appending, load_scripts=attempt > 1)
        except UNREACHABLE as error:
            self.topology.refresh()
            if attempt >= ATTEMPTS_UNANSWERED:
                shard.give_up(error)
            return [error] * len(calls)
        except redis.RedisError as error:  # The handshake was refused, or the server is not Redis.
            return [StoreError(f"Redis: {error}")] * len(calls)
        errors = [reply for reply in replies if isinstance(reply, redis.RedisError)]
        if not errors:
            return replies
        self._update_topology(errors, shard)
        return [self._classify(reply, attempt) if isinstance(reply, redis.RedisError) else reply for reply in replies]

    def _exchange_if_safe(
        self, shard: Shard, calls: list[Call], confirmed: bool, appending: bool, load_scripts: bool
    ) -> list[Any]:
        findings = shard.findings()
        if findings.wrong_url:
            return [StoreError(findings.wrong_url)] * len(calls)
        replicas = (
            max(findings.replicas_required, shard.known_replicas.in_sync if shard.known_replicas else 0)
            if confirmed
            else 0
        )
        if not findings.risk:
            return _exchange(shard, calls, replicas, appending, load_scripts)
        allowed = [call for call in calls if not call.durable_only]
        replies = iter(_exchange(shard, allowed, replicas, appending, load_scripts) if allowed else ())
        return [StoreError(findings.risk) if call.durable_only else next(replies) for call in calls]

    def _update_topology(self, errors: Sequence[Exception], shard: Shard) -> None:
        for moved in {error.slot_id: error for error in errors if isinstance(error, MovedError)}.values():
            self.topology.follow(moved)
        if any(isinstance(error, ReadOnlyError) for error in errors):
            shard.reconnect_after_failover()
        if any(isinstance(error, ReadOnlyError | _Unconfirmed) for error in errors):
            self.topology.refresh(REFRESH_WAIT_SECONDS)
        elif any(isinstance(error, ClusterDownError | MasterDownError) for error in errors):
            self.topology.refresh()

    def _classify(self, error: Exception, attempt: int) -> Exception:
        """Returns the error itself if another attempt may succeed, and otherwise a StoreError."""
        if isinstance(error, MovedError) and not self.topology.sharded:
            return StoreError(IS_A_CLUSTER)
        # ASK and TRYAGAIN mean that the table's slot is moving to another shard, which does not take long.
        if isinstance(error, NoScriptError | AskError | TryAgainError):
            return error
        if isinstance(error, ReadOnlyError | _Unconfirmed) and attempt < ATTEMPTS_UNANSWERED:
            return error
        return (DamagedTable if "WRONGTYPE" in str(error) else StoreError)(f"Redis: {error}")


def _inspect(shard: Shard) -> Findings | None:
    with suppress(redis.RedisError):  # The next command for this shard hits the same error and reports it.
        return None if shard.fault() else shard.inspect()
    return None


def _exchange(shard: Shard, calls: list[Call], replicas: int, appending: bool, load_scripts: bool) -> list[Any]:
    scripts = {call.script for call in calls if call.script} if load_scripts else ()
    commands: list[Command] = [("SCRIPT", "LOAD", source) for source in scripts]
    commands += [call.command for call in calls]
    if not replicas:
        return shard.exchange(commands, appending=appending)[len(scripts) :]
    # WAIT waits only for writes up to this connection's latest one. So every pipeline, even of reads, ends with a dummy
    # write, which makes WAIT cover everything that the replies reflect.
    known_replicas, mark = shard.known_replicas, ("EVAL", _MARK.source, 1, key(random.choice(calls).tag, "confirmed"))
    ending: list[Command] = [mark, ("WAIT", replicas, REPLICA_WAIT_MS), ("ROLE",) if known_replicas else ("PING",)]
    *replies, marked, count, role = shard.exchange(commands, ending, appending)[len(scripts) :]
    error = (
        marked if isinstance(marked, Exception) else _replication_error(shard, replicas, known_replicas, count, role)
    )
    return [reply if error is None or isinstance(reply, Exception) else error for reply in replies]


def _replication_error(
    shard: Shard, wanted: int, known_replicas: KnownReplicas | None, count: Any, role: Any
) -> _Unconfirmed | None:
    for reply in (count, role):
        if isinstance(reply, Exception):
            return _Unconfirmed(str(reply))
    if count < wanted:
        return _Unconfirmed(
            f"{count} of {wanted} replicas confirmed a write. If they have gone for good, lower "
            f"SPOONS_REDIS_REPLICAS, or where that is unset, delete the key {key(shard.tag, 'replicas')}"
        )
    if known_replicas and (
        role[0] != b"master" or {(h.decode(), int(p)) for h, p, _ in role[2]} != known_replicas.addresses
    ):
        return _Unconfirmed("the primary's replicas have changed")
    return None
