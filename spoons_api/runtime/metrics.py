"""The service's Prometheus metrics."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

_SECONDS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.tables = Gauge("spoons_tables", "Tables in memory", registry=registry, multiprocess_mode="livesum")
        self.sockets = Gauge("spoons_sockets", "Open WebSockets", registry=registry, multiprocess_mode="livesum")
        self._moves = Counter("spoons_moves", "Moves accepted from clients", registry=registry)
        self.refusals = Counter("spoons_refusals", "Requests and frames refused", ["code"], registry=registry)
        self.conflicts = Counter("spoons_append_conflicts", "Appends lost to another node", registry=registry)
        self._append_time = Histogram(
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

    def note_commit(self, seconds: float, moves: int) -> None:
        self._append_time.observe(seconds)
        self._moves.inc(moves)

    def exposition(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        every_worker = CollectorRegistry()
        multiprocess.MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
        return generate_latest(every_worker)
