"""What the service measures about itself."""

import os
from bisect import bisect_right

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

_SECONDS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 5)


class _BulkHistogram(Histogram):
    def observe_all(self, amounts: list[float]) -> None:
        """Records many amounts at once. `observe` takes two locks for each, a twentieth of the cost of a move."""
        amounts, counted = sorted(amounts), 0
        self._sum.inc(sum(amounts))
        for bound, bucket in zip(self._upper_bounds, self._buckets, strict=True):
            counted, before = bisect_right(amounts, bound), counted
            bucket.inc(counted - before)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.tables = Gauge("spoons_tables", "Tables in memory", registry=registry, multiprocess_mode="livesum")
        self.sockets = Gauge("spoons_sockets", "Open WebSockets", registry=registry, multiprocess_mode="livesum")
        self._moves = Counter("spoons_moves", "Moves accepted from clients", registry=registry)
        self.refusals = Counter("spoons_refusals", "Requests and frames refused", ["code"], registry=registry)
        self.conflicts = Counter("spoons_append_conflicts", "Appends lost to another node", registry=registry)
        self._append_time = _BulkHistogram(
            "spoons_append_seconds", "Time to store one batch of appends", buckets=_SECONDS, registry=registry
        )
        self.lateness = Histogram(
            "spoons_deadline_lateness_seconds", "How late deadlines fire", buckets=_SECONDS, registry=registry
        )
        self.webhooks = Counter("spoons_webhooks", "Attempts to deliver a webhook", ["outcome"], registry=registry)
        self.webhook_delay = Histogram(
            "spoons_webhook_delay_seconds",
            "From an event to the delivery of its webhook",
            buckets=(0.01, 0.1, 1, 10, 60, 600, 3600),
            registry=registry,
        )
        self._commit_seconds: list[float] = []
        self._moves_committed = 0

    def note_commit(self, seconds: float, moves: int) -> None:
        self._commit_seconds.append(seconds)
        self._moves_committed += moves

    def settle(self) -> None:
        """Passes the commits and moves that were noted since the last call to Prometheus."""
        self._moves.inc(self._moves_committed)
        self._append_time.observe_all(self._commit_seconds)
        self._commit_seconds, self._moves_committed = [], 0

    def exposition(self) -> bytes:
        self.settle()
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        every_worker = CollectorRegistry()
        multiprocess.MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
        return generate_latest(every_worker)
