"""Getting commands to their shards, and their replies back.

Everything sent through here is safe to send twice, so a lost reply is settled by sending it again.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha1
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
from .keys import key
from .shard import UNREACHABLE, Command, Replicas, Shard
from .topology import Topology

ATTEMPTS = 6
ATTEMPTS_UNANSWERED = 3
REPLICA_WAIT_MS = 500
LOOK_WAIT_SECONDS = 0.3


class Call(NamedTuple):
    tag: str
    """The hash tag of its keys."""
    command: Command
    script: str = ""


class Script:
    def __init__(self, source: str) -> None:
        self._source = source
        self._sha = sha1(source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, tag: str, parts: Sequence[str], *arguments: str | bytes | int) -> Call:
        keys = [key(tag, part) for part in parts]
        return Call(tag, ("EVALSHA", self._sha, len(keys), *keys, *arguments), self._source)


class _Unconfirmed(redis.ResponseError):
    """Too few replicas are known to have what the primary showed."""


class Client:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology

    def ask(self, call: Call, confirmed: bool = False) -> Any:
        [reply] = self.run([call], confirmed)
        if isinstance(reply, StoreError):
            raise reply
        return reply

    def run(self, calls: Sequence[Call], confirmed: bool = False, appending: bool = False) -> list[Any]:
        """One pipeline a shard, all at once. A call that fails has a StoreError for its reply.

        `confirmed` holds the replies back until the replicas have all that they show, whoever wrote it.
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

    def _send(
        self, shard: Shard | None, calls: list[Call], confirmed: bool, appending: bool, attempt: int
    ) -> list[Any]:
        """A reply that is a RedisError is worth another attempt, and one that is a StoreError is not."""
        if shard is None or shard.fault():
            self.topology.look_again()
            why = shard and shard.fault()
            return [StoreError(why or f"Redis cannot be reached: {self.topology.fault}")] * len(calls)
        try:
            replies = self._exchange(shard, calls, confirmed, appending, load_scripts=attempt > 1)
        except UNREACHABLE as error:
            self.topology.look_again()
            if attempt >= ATTEMPTS_UNANSWERED:
                shard.give_up(error)
            return [error] * len(calls)
        except redis.RedisError as error:  # The greeting was refused, or this is no Redis.
            return [StoreError(f"Redis: {error}")] * len(calls)
        errors = [reply for reply in replies if isinstance(reply, Exception)]
        if not errors:
            return replies
        self._learn_from(errors, shard)
        return [_judged(reply, attempt) if isinstance(reply, Exception) else reply for reply in replies]

    def _exchange(
        self, shard: Shard, calls: list[Call], confirmed: bool, appending: bool, load_scripts: bool
    ) -> list[Any]:
        scripts = {call.script for call in calls if call.script} if load_scripts else ()
        commands: list[Command] = [("SCRIPT", "LOAD", source) for source in scripts]
        commands += [call.command for call in calls]
        wanted, roster = shard.replicas
        if not (confirmed and wanted):
            return shard.exchange(commands, appending)[len(scripts) :]
        # WAIT covers only this connection's writes, and all that came before them. So there has to be one.
        mark = key(random.choice(calls).tag, "confirmed")
        commands += [("SET", mark, 1, "PX", 1), ("WAIT", wanted, REPLICA_WAIT_MS)]
        commands.append(("PING",) if roster is None else ("ROLE",))
        *replies, marked, count, role = shard.exchange(commands, appending)[len(scripts) :]
        error = marked if isinstance(marked, Exception) else _doubt(Replicas(wanted, roster), count, role)
        return [reply if error is None or isinstance(reply, Exception) else error for reply in replies]

    def _learn_from(self, errors: list[Exception], shard: Shard) -> None:
        for moved in {error.slot_id: error for error in errors if isinstance(error, MovedError)}.values():
            self.topology.follow(moved)
        if any(isinstance(error, ReadOnlyError) for error in errors):
            shard.reconnect()  # After a failover the same address may lead to the new primary.
        if any(isinstance(error, ReadOnlyError | _Unconfirmed) for error in errors):
            self.topology.look_again(LOOK_WAIT_SECONDS)
        elif any(isinstance(error, ClusterDownError | MasterDownError) for error in errors):
            self.topology.look_again()


def _doubt(expected: Replicas, count: Any, role: Any) -> _Unconfirmed | None:
    for reply in (count, role):
        if isinstance(reply, Exception):
            return _Unconfirmed(str(reply))
    if count < expected.wanted:
        return _Unconfirmed(f"{count} of {expected.wanted} replicas confirmed a write")
    if expected.roster is not None and (role[0] != b"master" or {(h, p) for h, p, _ in role[2]} != expected.roster):
        return _Unconfirmed("the primary's replicas have changed")
    return None


def _judged(error: Exception, attempt: int) -> Exception:
    # While a slot is being moved, ASK and TRYAGAIN say that a table's keys are not all in one place. It is soon over.
    if isinstance(error, NoScriptError | AskError | TryAgainError):
        return error
    if isinstance(error, ReadOnlyError | _Unconfirmed) and attempt < ATTEMPTS_UNANSWERED:
        return error
    return (DamagedTable if "WRONGTYPE" in str(error) else StoreError)(f"Redis: {error}")
