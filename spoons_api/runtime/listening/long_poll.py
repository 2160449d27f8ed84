"""Serves a long poll: an HTTP request that waits until its table has new events."""

import time
from collections.abc import Callable
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from gevent.event import AsyncResult

from ...engine.declare.logged import ShownEvent
from ...engine.declare.refusals import Refusal, TooFarBehind
from ...engine.declare.units import Viewer
from ...limits.cpu import yield_to_loop
from ..history.resuming import resume
from ..loop.scheduler import Scheduler
from ..table.listeners import Dismissal, Presence
from ..table.live import LiveTable
from ..table.polls import Answer, Poll
from ..table.rendering import EncodedView, Update

PAGE_EVENTS = 1000
HANG_UP_CHECK_SECONDS = 2


class PollRequest(NamedTuple):
    token: str | None
    after: int | None
    wait_seconds: float
    wants_presence: bool
    has_hung_up: Callable[[], bool]


class EventPage(TypedDict):
    events: list[ShownEvent]
    seq: Annotated[int, "The value to send as `after` in the next poll."]
    table: EncodedView
    presence: NotRequired[Presence]


def long_poll(scheduler: Scheduler, table_id: str, request: PollRequest) -> EventPage:
    """Returns the events that the caller has missed. If there are none, waits up to `wait_seconds` for some."""
    poll = Poll(request.after, scheduler.context.clock.now(), waits=request.wait_seconds > 0)

    def answer_or_wait(
        live: LiveTable, update: Update, viewer: Viewer, missed: list[ShownEvent]
    ) -> EventPage | _Waiter:
        history = live.presence.polls_of(request.token, viewer)
        history.note_poll(poll)
        live.presence.note_request(request.token)
        if request.token is not None:
            live.presence.changed()  # Share this poll's timing, from which its round trip is measured.
        presence = live.survey() if request.wants_presence else None
        missed_a_change = presence and history.presence not in (None, presence)
        if missed or missed_a_change or not request.wait_seconds or scheduler.is_stopping:
            return _page(request, live, update, viewer, missed)
        return _Waiter(request, live, viewer)

    found = resume(scheduler, table_id, request.token, request.after, answer_or_wait)
    if not isinstance(found, _Waiter):
        return found
    try:
        outcome = found.wait()
    finally:
        scheduler.remove_listener(table_id, found)
    yield_to_loop(always=request.token is None)  # Spectators always yield, since one event can wake hundreds of them.
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome or long_poll(scheduler, table_id, request._replace(after=found.seq, wait_seconds=0))


def _page(request: PollRequest, live: LiveTable, update: Update, viewer: Viewer, events: list[ShownEvent]) -> EventPage:
    """Builds a poll's answer, and records when it was sent so that the next poll can measure a round trip."""
    history = live.presence.polls_of(request.token, viewer)
    seq = update.table.seq(viewer) - max(len(events) - PAGE_EVENTS, 0)
    if events:
        history.note_answer(Answer(update.table.public_seq, seq, live.context.clock.now()))
    page: EventPage = {"events": events[:PAGE_EVENTS], "seq": seq, "table": update.view(viewer)}
    if request.wants_presence:
        page["presence"] = history.presence = live.presence.latest or live.survey()
    return page


class _Waiter:
    """The table's listener for one waiting poll.

    The poll is woken with its answer, with a refusal, or with None, which means that it must read the table again.
    """

    comes_back = responsive = True
    round_trip = None
    """Always None. A long poll's round trip is measured between two polls, by `PollHistory`."""

    def __init__(self, request: PollRequest, live: LiveTable, viewer: Viewer) -> None:
        self._request, self._live = request, live
        self.token, self.viewer, self.seq = request.token, viewer, live.table.seq(viewer)
        self._woken: AsyncResult[EventPage | Refusal | None] = AsyncResult()
        live.presence.arrive(self)
        self._known_presence = live.survey() if request.wants_presence else None
        """The presence when the wait began. It is read after `arrive`, so the client's own arrival is not a change."""

    def wait(self) -> EventPage | Refusal | None:
        """Waits for an outcome or the timeout.

        Stops early if the client hangs up, so that its player is no longer shown as online.
        """
        give_up = time.monotonic() + self._request.wait_seconds
        while (left := give_up - time.monotonic()) > 0 and not self._woken.ready():
            if not self._woken.wait(min(left, HANG_UP_CHECK_SECONDS)) and self.has_hung_up():
                break
        return self._woken.value

    def tell(self, update: Update, seq: int) -> None:
        if not self._woken.ready():
            self._wake(_page(self._request, self._live, update, self.viewer, update.shown(self.viewer, self.seq)))

    def rewind(self, update: Update) -> None:
        self._wake(TooFarBehind("The store lost its latest events. Read the view, and go on from its `seq`."))

    def offer_presence(self, presence: Presence, now: int) -> None:
        if self._known_presence and presence != self._known_presence:
            self._wake(None)

    def dismiss(self, reason: Dismissal) -> None:
        self._wake(None)

    def has_hung_up(self) -> bool:
        return self._request.has_hung_up()

    def _wake(self, outcome: EventPage | Refusal | None) -> None:
        if not self._woken.ready():
            self._woken.set(outcome)
