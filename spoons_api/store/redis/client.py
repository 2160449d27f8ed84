"""Gets commands to their shards, and their replies back.

Everything sent through here is idempotent, so a lost reply is settled by sending the command again.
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
from .shard import Roster, Shard
from .topology import Topology

ATTEMPTS = 6
ATTEMPTS_UNANSWERED = 3
REPLICA_WAIT_MS = 500
LOOK_WAIT_SECONDS = 0.3


class Call(NamedTuple):
    tag: str
    """The hash tag of the command's keys."""
    command: Command
    script: str = ""
    must_last: bool = False
    """True for a write that someone will be told of. It is not sent to a Redis that could lose it."""


class Script:
    """A script of the folder `lua`. Calling it gives the Call that runs it on these parts of one tag."""

    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_text()
        self._sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, tag: str, parts: Sequence[str], *arguments: str | bytes | int, must_last: bool = False) -> Call:
        keys = [key(tag, part) for part in parts]
        return Call(tag, ("EVALSHA", self._sha, len(keys), *keys, *arguments), self.source, must_last)


_MARK = Script("mark")


class _Unconfirmed(redis.ResponseError):
    """Too few replicas are known to have what the primary showed."""


class Client:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology

    def ask(self, call: Call, confirmed: bool = False) -> Any:
        return self.ask_all([call], confirmed)[0]

    def ask_all(self, calls: Sequence[Call], confirmed: bool = False) -> list[Any]:
        """Like `run`, but raises if any call fails."""
        replies = self.run(calls, confirmed)
        if error := next((reply for reply in replies if isinstance(reply, StoreError)), None):
            raise error
        return replies

    def run(self, calls: Sequence[Call], confirmed: bool = False, appending: bool = False) -> list[Any]:
        """Sends one pipeline to each shard, all at once. A call that fails has a StoreError for its reply.

        `confirmed` holds the replies back until the replicas have all that the replies show, whoever wrote it.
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
        """Asks every shard that can be reached how it is set up."""
        self.topology.start()
        asked = [gevent.spawn(_inspect, shard) for shard in self.topology.shards()]
        return [findings for asking in asked if (findings := asking.get())]

    def _send(
        self, shard: Shard | None, calls: list[Call], confirmed: bool, appending: bool, attempt: int
    ) -> list[Any]:
        """Makes one attempt. A reply that is a RedisError is worth another, and one that is a StoreError is not."""
        if shard is None or shard.fault():
            self.topology.look_again()
            why = shard and shard.fault()
            return [StoreError(why or f"Redis cannot be reached: {self.topology.fault}")] * len(calls)
        try:
            replies = self._exchange_if_fit(shard, calls, confirmed, appending, load_scripts=attempt > 1)
        except UNREACHABLE as error:
            self.topology.look_again()
            if attempt >= ATTEMPTS_UNANSWERED:
                shard.give_up(error)
            return [error] * len(calls)
        except redis.RedisError as error:  # The greeting was refused, or this is no Redis.
            return [StoreError(f"Redis: {error}")] * len(calls)
        errors = [reply for reply in replies if isinstance(reply, redis.RedisError)]
        if not errors:
            return replies
        self._learn_from(errors, shard)
        return [self._judged(reply, attempt) if isinstance(reply, redis.RedisError) else reply for reply in replies]

    def _exchange_if_fit(
        self, shard: Shard, calls: list[Call], confirmed: bool, appending: bool, load_scripts: bool
    ) -> list[Any]:
        findings = shard.findings()
        if findings.wrong_url:
            return [StoreError(findings.wrong_url)] * len(calls)
        replicas = max(findings.replicas_required, shard.roster.keeping_up if shard.roster else 0) if confirmed else 0
        if not findings.risk:
            return _exchange(shard, calls, replicas, appending, load_scripts)
        allowed = [call for call in calls if not call.must_last]
        replies = iter(_exchange(shard, allowed, replicas, appending, load_scripts) if allowed else ())
        return [StoreError(findings.risk) if call.must_last else next(replies) for call in calls]

    def _learn_from(self, errors: Sequence[Exception], shard: Shard) -> None:
        for moved in {error.slot_id: error for error in errors if isinstance(error, MovedError)}.values():
            self.topology.follow(moved)
        if any(isinstance(error, ReadOnlyError) for error in errors):
            shard.leave_demoted()
        if any(isinstance(error, ReadOnlyError | _Unconfirmed) for error in errors):
            self.topology.look_again(LOOK_WAIT_SECONDS)
        elif any(isinstance(error, ClusterDownError | MasterDownError) for error in errors):
            self.topology.look_again()

    def _judged(self, error: Exception, attempt: int) -> Exception:
        """Returns the error itself if another attempt may succeed, and otherwise a StoreError."""
        if isinstance(error, MovedError) and not self.topology.sharded:
            return StoreError(IS_A_CLUSTER)
        # ASK and TRYAGAIN say that a table's slot is being moved, which is soon over.
        if isinstance(error, NoScriptError | AskError | TryAgainError):
            return error
        if isinstance(error, ReadOnlyError | _Unconfirmed) and attempt < ATTEMPTS_UNANSWERED:
            return error
        return (DamagedTable if "WRONGTYPE" in str(error) else StoreError)(f"Redis: {error}")


def _inspect(shard: Shard) -> Findings | None:
    with suppress(redis.RedisError):  # The next call to this shard meets the same fault, and reports it.
        return None if shard.fault() else shard.inspect()
    return None


def _exchange(shard: Shard, calls: list[Call], replicas: int, appending: bool, load_scripts: bool) -> list[Any]:
    scripts = {call.script for call in calls if call.script} if load_scripts else ()
    commands: list[Command] = [("SCRIPT", "LOAD", source) for source in scripts]
    commands += [call.command for call in calls]
    if not replicas:
        return shard.exchange(commands, appending=appending)[len(scripts) :]
    # WAIT covers only this connection's last write and all that came before it, so even a read makes a write.
    roster, mark = shard.roster, ("EVAL", _MARK.source, 1, key(random.choice(calls).tag, "confirmed"))
    ending: list[Command] = [mark, ("WAIT", replicas, REPLICA_WAIT_MS), ("ROLE",) if roster else ("PING",)]
    *replies, marked, count, role = shard.exchange(commands, ending, appending)[len(scripts) :]
    error = marked if isinstance(marked, Exception) else _doubt(shard, replicas, roster, count, role)
    return [reply if error is None or isinstance(reply, Exception) else error for reply in replies]


def _doubt(shard: Shard, wanted: int, roster: Roster | None, count: Any, role: Any) -> _Unconfirmed | None:
    for reply in (count, role):
        if isinstance(reply, Exception):
            return _Unconfirmed(str(reply))
    if count < wanted:
        return _Unconfirmed(
            f"{count} of {wanted} replicas confirmed a write. If they have gone for good, lower "
            f"SPOONS_REDIS_REPLICAS, or where that is unset, delete the key {key(shard.tag, 'replicas')}"
        )
    if roster and (role[0] != b"master" or {(h.decode(), int(p)) for h, p, _ in role[2]} != roster.addresses):
        return _Unconfirmed("the primary's replicas have changed")
    return None
