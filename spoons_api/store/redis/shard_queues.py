"""A queue of appends for each shard of a cluster, so that a slow or dead shard delays only its own tables."""

from collections import defaultdict
from collections.abc import Callable

from gevent.pool import Group

from ..base import Append, Appended, AppendResult, StoreError, failed
from .shard import Shard
from .topology import Topology


class ShardQueues:
    def __init__(self, topology: Topology, append: Callable[[list[Append]], list[AppendResult | StoreError]]) -> None:
        self._topology, self._append = topology, append
        self._waiting: dict[Shard | None, dict[Appended, list[Append]]] = {}
        self._senders = Group()

    def submit(self, appends: list[Append], done: Appended) -> None:
        for append in appends:
            shard = self._topology.shard_of(append.table)
            if shard not in self._waiting:
                self._waiting[shard] = defaultdict(list)
                self._senders.spawn(self._send, shard)
            self._waiting[shard][done].append(append)

    def _send(self, shard: Shard | None) -> None:
        """Sends a shard's queue until it is empty. Appends that arrive during a send go in the next pipeline."""
        while parts := self._waiting[shard]:
            self._waiting[shard] = defaultdict(list)
            appends = [append for part in parts.values() for append in part]
            try:
                results = self._append(appends)
            except Exception as error:
                results = failed(appends, error)
            for done, part in parts.items():
                done(part, results[: len(part)])
                del results[: len(part)]
        del self._waiting[shard]

    def stop(self) -> None:
        self._senders.kill()
