"""The long poll."""

from typing import Annotated, TypedDict

import gevent
from flask import request
from gevent.event import AsyncResult
from msgspec import Struct

from ...engine.declarations import Between
from ...engine.logged import ShownEvent, show
from ...engine.refusals import Refusal, TooFarBehind
from ...engine.units import Viewer
from ...runtime.listeners import Dismissal
from ...runtime.live import LiveTable
from ...runtime.rendering import EncodedView, Update
from ...runtime.resuming import resume
from .reading import Reading, ReadRoute
from .request import Environ, has_hung_up

MAX_WAIT_SECONDS = 30
PAGE_EVENTS = 1000


class EventsQuery(Struct):
    after: Annotated[
        int | None, Between(0), "Your last `seq`. Without it, from the oldest event that can be resumed."
    ] = None
    wait: Annotated[
        float, Between(0), "Seconds to wait for an event: 0 unless given, and more than 30 counts as 30."
    ] = 0


class EventPage(TypedDict):
    events: list[ShownEvent]
    seq: Annotated[int, "The `after` to ask with next."]
    table: EncodedView


def _page(update: Update, viewer: Viewer, events: list[ShownEvent]) -> EventPage:
    seq = update.table.seq(viewer) - max(len(events) - PAGE_EVENTS, 0)
    return {"events": events[:PAGE_EVENTS], "seq": seq, "table": update.view(viewer)}


class Poll:
    """A request that is waiting. It is woken with its answer, or with None to look again."""

    def __init__(self, environ: Environ, token: str | None, viewer: Viewer, seq: int) -> None:
        self._environ, self.token, self.viewer, self.seq = environ, token, viewer, seq
        self.woken: AsyncResult[EventPage | Refusal | None] = AsyncResult()

    def _wake(self, outcome: EventPage | Refusal | None) -> None:
        if not self.woken.ready():
            self.woken.set(outcome)

    def tell(self, update: Update, seq: int) -> None:
        if not self.woken.ready():
            self._wake(_page(update, self.viewer, show(update.events, self.viewer, self.seq)))

    def rewind(self, update: Update) -> None:
        self._wake(TooFarBehind("The store lost its latest events. Read the view, and go on from its `seq`."))

    def dismiss(self, reason: Dismissal) -> None:
        self._wake(None)

    def has_hung_up(self) -> bool:
        return has_hung_up(self._environ)


def wait_for_events(reading: Reading, query: EventsQuery) -> EventPage:
    """Wait for events (long poll)"""
    node, environ = reading.service.node, request.environ

    def answer_or_wait(live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent]) -> EventPage | Poll:
        if missed or not query.wait or node.stopping:
            return _page(update, viewer, missed)
        waiting = Poll(environ, reading.token, viewer, update.table.seq(viewer))
        live.listeners.add(waiting)
        return waiting

    found = resume(node, reading.table_id, reading.token, query.after, answer_or_wait)
    if not isinstance(found, Poll):
        return found
    try:
        outcome = found.woken.get(timeout=min(query.wait, MAX_WAIT_SECONDS))
    except gevent.Timeout:
        outcome = None
    finally:
        node.leave(reading.table_id, found)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome or wait_for_events(reading, EventsQuery(found.seq))


POLLING_ROUTES = (ReadRoute("getEvents", "/events", wait_for_events, "Following", (TooFarBehind,)),)
