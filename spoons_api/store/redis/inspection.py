"""Checks a Redis primary's configuration for anything that could lose an acknowledged write.

Hosting providers block some commands, so a primary is refused only for a problem that can be seen. `INFO` shows the
append-only file, the eviction policy and the replicas. Only `CONFIG` shows how often the file is synced.

A primary that is cut off from its replicas reports none, while they may be electing a new primary. So the number of
replicas is also recorded in Redis, where even a node that starts during the partition can read it.
"""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .connection import Command
from .keys import key

log = logging.getLogger("spoons")

_ONLINE_REPLICA = re.compile(r"ip=([^,]+),port=([1-9]\d*),state=online,offset=\d+,lag=(\d+)")
IS_A_CLUSTER = "This Redis is a cluster: begin SPOONS_STORE with redis+cluster://, or rediss+cluster:// for TLS"
_WAIVER = "To accept the risk, set SPOONS_DURABLE=off"

Exchange = Callable[[Sequence[Command]], list[Any]]


class Requirements(NamedTuple):
    durable: bool
    replicas: int | None
    """How many replicas must confirm a write. None means one if the primary has replicas, and otherwise none."""


class Replica(NamedTuple):
    host: str
    port: int
    lag_seconds: int


class Findings(NamedTuple):
    """The result of inspecting a primary."""

    wrong_url: str = ""
    """An error message if the URL names the wrong kind of server (plain, sentinel or cluster), or else empty."""
    risk: str = ""
    """An error message if the server's configuration could lose a write, or else empty. While set, appends fail."""
    replicas_required: int = 0
    replicas: Sequence[Replica] = ()
    """The replicas that are connected and have the whole data set."""
    run_id: str = ""
    """The server's run id, which changes when the server restarts or another server takes over the address."""
    has_aof: bool = False
    """Whether `INFO` shows that the server keeps an append-only file."""
    used_bytes: int = 0


class Inspector:
    """Inspects one shard on request, keeps the latest findings, and logs when a problem appears or clears."""

    def __init__(self, requirements: Requirements, in_cluster: bool) -> None:
        self.findings = Findings(replicas_required=requirements.replicas or 0)
        self._requirements, self._in_cluster = requirements, in_cluster
        self._known_replicas = 0
        self._warned_of: set[str] = set()

    def inspect(self, exchange: Exchange, shard_tag: str) -> None:
        durable, required = self._requirements
        record = key(shard_tag, "replicas")
        recorded, report, waited = exchange([("GET", record), ("INFO",), ("WAIT", 0, 1)])
        if isinstance(report, Exception):
            self._warn_once("Redis refuses INFO, so its durability and its replicas cannot be checked")
            return
        text = report.decode(errors="replace")
        info = dict(line.split(":", 1) for line in text.splitlines() if ":" in line)
        replicas = [Replica(host, int(port), int(lag)) for host, port, lag in _ONLINE_REPLICA.findall(text)]
        if required is None:
            if not isinstance(recorded, Exception):
                self._known_replicas = _replicas_left(recorded, info)
            self._known_replicas = max(self._known_replicas, len(replicas))
            required = min(self._known_replicas, 1)
            new = f"{self._known_replicas} {info.get('master_replid')}".encode() if required else None
            if new != recorded:
                exchange([("SET", record, new) if new else ("DEL", record)])
        risks = []
        if required and isinstance(waited, Exception) and info.get("role") == "master":
            risks.append(
                "Redis refuses WAIT, so no replica can confirm a write: allow WAIT. "
                "To accept that a failover can lose the last moves, set SPOONS_REDIS_REPLICAS=0"
            )
        if durable:
            lacks = _eviction_faults(info) + ([] if required or replicas else self._file_faults(exchange, info))
            risks += [f"Redis can lose games: {'; '.join(lacks)}. {_WAIVER}"] if lacks else []
        self._adopt(
            Findings(
                wrong_url=self._wrong_url(info),
                risk=". ".join(risks),
                replicas_required=required,
                replicas=replicas,
                run_id=info.get("run_id", ""),
                has_aof=info.get("aof_enabled") == "1",
                used_bytes=int(info.get("used_memory", 0)),
            )
        )

    def _file_faults(self, exchange: Exchange, info: dict[str, str]) -> list[str]:
        if info.get("aof_enabled") == "0":
            return [
                "it has no append-only file and no replica, so set `appendonly yes` and `appendfsync always`. "
                "Use CONFIG SET and then CONFIG REWRITE: if you only edit redis.conf and restart, Redis starts empty"
            ]
        [reply] = exchange([("CONFIG", "GET", "*appendfsync*")])
        if isinstance(reply, Exception) or not reply:
            self._warn_once("Redis refuses CONFIG, so check for yourself that it has `appendfsync always`")
            return []
        config = {name.decode(): value.decode() for name, value in zip(reply[::2], reply[1::2], strict=True)}
        return [
            f"it has `{name} {config[name]}` and no replica, so set `{name} {needed}`"
            for name, needed in (("appendfsync", "always"), ("no-appendfsync-on-rewrite", "no"))
            if config.get(name, needed) != needed
        ]

    def _wrong_url(self, info: dict[str, str]) -> str:
        if info.get("cluster_enabled") == "1" and not self._in_cluster:
            return IS_A_CLUSTER
        if info.get("redis_mode", info.get("server_mode")) == "sentinel":
            return "This Redis is a sentinel: write SPOONS_STORE as redis+sentinel://HOST:PORT/NAME"
        return ""

    def _adopt(self, findings: Findings) -> None:
        before, after = (one.wrong_url or one.risk for one in (self.findings, findings))
        self.findings = findings
        if after and after != before:
            log.error("%s", after)
        elif before and not after:
            log.info("Redis is set up as it must be now, and takes writes again")

    def _warn_once(self, message: str) -> None:
        if self._requirements.durable and message not in self._warned_of:
            self._warned_of.add(message)
            log.warning("%s", message)


def _replicas_left(recorded: bytes | None, info: dict[str, str]) -> int:
    """Returns how many replicas this primary should have, from the stored record `COUNT REPLICATION_ID`."""
    count, _, replication_id = (recorded or b"0").decode().partition(" ")
    # After a failover, the new primary is one of the replicas that were counted, so there is one fewer.
    was_promoted = replication_id == info.get("master_replid2")
    return int(count) - was_promoted


def _eviction_faults(info: dict[str, str]) -> list[str]:
    policy = info.get("maxmemory_policy", "")
    if policy.startswith("allkeys"):
        return [f"it has `maxmemory-policy {policy}`, so set `maxmemory-policy noeviction`"]
    return []
