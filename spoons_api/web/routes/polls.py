"""Following a table without a socket: the long poll, and presence."""

import time
from typing import Annotated, NotRequired, TypedDict

from flask import request
from gevent.event import AsyncResult
from msgspec import Struct

from ...engine.declare.fields import Between
from ...engine.declare.logged import ShownEvent
from ...engine.declare.refusals import Refusal, TooFarBehind
from ...engine.declare.units import Viewer
from ...runtime.clock import pause
from ...runtime.history.resuming import resume
from ...runtime.table.listeners import Dismissal, Presence
from ...runtime.table.live import LiveTable
from ...runtime.table.rendering import EncodedView, Update
from ..http.request import Environ, has_hung_up
from .reading import NoQuery, Reading, ReadRoute

MAX_WAIT_SECONDS = 30
PAGE_EVENTS = 1000
HANG_UP_CHECK_SECONDS = 2


class EventsQuery(Struct):
    after: Annotated[
        int | None, Between(0), "Your last `seq`. Without it, from the oldest event that can be resumed."
    ] = None
    wait: Annotated[
        float, Between(0), "Seconds to wait for an event: 0 unless given, and more than 30 counts as 30."
    ] = 0
    presence: Annotated[bool, "`true` adds `presence` to the answer, which then also comes when that changes."] = False


class EventPage(TypedDict):
    events: list[ShownEvent]
    seq: Annotated[int, "The `after` to ask with next."]
    table: EncodedView
    presence: NotRequired[Presence]


def _page(live: LiveTable, update: Update, token: str | None, viewer: Viewer, events: list[ShownEvent]) -> EventPage:
    seq = update.table.seq(viewer) - max(len(events) - PAGE_EVENTS, 0)
    if events:
        live.presence.polls_of(token).note_answer(seq, update.table.public_seq, live.context.clock.now())
    return {"events": events[:PAGE_EVENTS], "seq": seq, "table": update.view(viewer)}


class Poll:
    """A request that is waiting. It is woken with its answer, or with None to look again."""

    comes_back = responsive = True
    round_trip = None

    def __init__(self, environ: Environ, live: LiveTable, token: str | None, viewer: Viewer) -> None:
        self._environ, self._live, self.token, self.viewer = environ, live, token, viewer
        self.seq = live.table.seq(viewer)
        self.presence: Presence | None = None
        """What its caller knows, if they asked for it."""
        self.woken: AsyncResult[EventPage | Refusal | None] = AsyncResult()

    def _wake(self, outcome: EventPage | Refusal | None) -> None:
        if not self.woken.ready():
            self.woken.set(outcome)

    def tell(self, update: Update, seq: int) -> None:
        if not self.woken.ready():
            page = _page(self._live, update, self.token, self.viewer, update.shown(self.viewer, self.seq))
            self._wake(_with_presence(page, self._live, self.token) if self.presence else page)

    def rewind(self, update: Update) -> None:
        self._wake(TooFarBehind("The store lost its latest events. Read the view, and go on from its `seq`."))

    def offer_presence(self, presence: Presence, now: int) -> None:
        if self.presence and presence != self.presence:
            self._wake(None)

    def dismiss(self, reason: Dismissal) -> None:
        self._wake(None)

    def has_hung_up(self) -> bool:
        return has_hung_up(self._environ)


def _with_presence(page: EventPage, live: LiveTable, token: str | None) -> EventPage:
    page["presence"] = live.presence.polls_of(token).presence = live.presence.latest or live.survey()
    return page


def wait_for_events(reading: Reading, query: EventsQuery) -> EventPage:
    """Wait for events (long poll)"""
    node, environ, token = reading.service.node, request.environ, reading.token
    arrived = node.clock.now()

    def answer_or_wait(live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent]) -> EventPage | Poll:
        polls = live.presence.polls_of(token)
        live.presence.note_request(token)
        polls.note_poll(query.after if query.wait else None, arrived)
        if polls.round_trip is not None:
            live.presence.changed()
        presence = live.survey() if query.presence else None
        missed_a_change = presence and polls.presence not in (None, presence)
        if missed or missed_a_change or not query.wait or node.stopping:
            page = _page(live, update, token, viewer, missed)
            return _with_presence(page, live, token) if presence else page
        waiting = Poll(environ, live, token, viewer)
        live.presence.arrive(waiting)
        waiting.presence = presence and live.survey()  # Its own arrival is no news to it.
        return waiting

    found = resume(node, reading.table_id, token, query.after, answer_or_wait)
    if not isinstance(found, Poll):
        return found
    try:
        outcome = _wait(found, min(query.wait, MAX_WAIT_SECONDS))
    finally:
        node.leave(reading.table_id, found)
    if token is None:
        pause()  # One event can wake hundreds of spectators.
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome or wait_for_events(reading, EventsQuery(found.seq, presence=query.presence))


def _wait(poll: Poll, seconds: float) -> EventPage | Refusal | None:
    """A client that has gone must not count as online for the rest of its wait."""
    give_up = time.monotonic() + seconds
    while (left := give_up - time.monotonic()) > 0 and not poll.woken.ready():
        if not poll.woken.wait(min(left, HANG_UP_CHECK_SECONDS)) and poll.has_hung_up():
            break
    return poll.woken.value


def _presence(reading: Reading, query: NoQuery) -> Presence:
    """Read who is connected"""
    return reading.read(lambda live, update, viewer: live.survey())


POLLING_ROUTES = (
    ReadRoute("getEvents", "/events", wait_for_events, "Following", (TooFarBehind,)),
    ReadRoute("getPresence", "/presence", _presence, "Following"),
)
