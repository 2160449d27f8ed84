"""The long poll."""

import gevent
from gevent.event import AsyncResult
from orjson import dumps

from ..engine.messages import Json
from ..engine.refusal import Refusal
from ..engine.views import show
from ..runtime import history
from ..runtime.audience import Dismissal
from ..runtime.live import LiveTable
from ..runtime.render import Update
from .caller import Environ, has_hung_up
from .service import Service

MAX_WAIT_SECONDS = 30
PAGE_EVENTS = 1000


def _page(update: Update, viewer: str | None, events: list[Json]) -> bytes:
    events = events[:PAGE_EVENTS]
    seq = events[-1]["seq"] if events else update.table.seq(viewer)
    return b'{"events":%b,"seq":%d,"table":%b}' % (dumps(events), seq, update.view(viewer))


class Poll:
    """A request that is waiting. It is woken with its answer, or with None to look again."""

    def __init__(self, environ: Environ, token: str | None, viewer: str | None, seq: int) -> None:
        self._environ, self.token, self.viewer, self.seq = environ, token, viewer, seq
        self.woken: AsyncResult[bytes | Refusal | None] = AsyncResult()

    def _wake(self, outcome: bytes | Refusal | None) -> None:
        if not self.woken.ready():
            self.woken.set(outcome)

    def tell(self, update: Update, seq: int) -> None:
        if not self.woken.ready():
            self._wake(_page(update, self.viewer, show(update.events, self.viewer, self.seq)))

    def rewind(self, update: Update) -> None:
        self._wake(
            Refusal("too_far_behind", "The store lost its latest events. Read the view, and go on from its `seq`.")
        )

    def dismiss(self, reason: Dismissal) -> None:
        self._wake(None)

    def has_hung_up(self) -> bool:
        return has_hung_up(self._environ)


def poll(service: Service, environ: Environ, table_id: str, token: str | None, after: int | None, wait: float) -> bytes:
    def answer(live: LiveTable, update: Update, _: object) -> bytes | Poll:
        viewer = live.viewer(token)
        events = history.events_after(live, viewer, after)
        if events or not wait or service.node.stopping:
            return _page(update, viewer, events)
        waiting = Poll(environ, token, viewer, update.table.seq(viewer))
        live.audience.add(waiting)
        return waiting

    found = service.call(table_id, lambda live, arrived: live.viewer(token), answer)
    if isinstance(found, bytes):
        return found
    try:
        outcome = found.woken.get(timeout=min(wait, MAX_WAIT_SECONDS))
    except gevent.Timeout:
        outcome = None
    finally:
        service.node.leave(table_id, found)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome or poll(service, environ, table_id, token, found.seq, 0)
