"""The routes for following a table without a WebSocket: the long poll for events, and who is connected."""

from functools import partial
from typing import Annotated

from flask import request
from msgspec import Struct

from ...engine.declare.fields import Between
from ...engine.declare.refusals import TooFarBehind
from ...runtime.listening.long_poll import EventPage, PollRequest
from ...runtime.table.listeners import Presence
from ..http.request import has_hung_up
from .reading import NoQuery, Reading, ReadRoute

MAX_WAIT_SECONDS = 30


class EventsQuery(Struct):
    after: Annotated[
        int | None,
        Between(0),
        "The last `seq` that you got. Without it, events start at the oldest that can be resumed.",
    ] = None
    wait: Annotated[
        float, Between(0), "Seconds to wait for an event: 0 unless given, and more than 30 counts as 30."
    ] = 0
    presence: Annotated[bool, "`true` adds `presence` to the answer, and ends the wait when presence changes."] = False


def _events(reading: Reading, query: EventsQuery) -> EventPage:
    """Wait for events (long poll)"""
    seconds = min(query.wait, MAX_WAIT_SECONDS)
    poll = PollRequest(reading.token, query.after, seconds, query.presence, partial(has_hung_up, request.environ))
    return reading.service.node.long_poll(reading.table_id, poll)


def _presence(reading: Reading, query: NoQuery) -> Presence:
    """Read who is connected"""
    return reading.service.node.presence(reading.table_id, reading.token)


POLLING_ROUTES = (
    ReadRoute("getEvents", "/events", _events, "Following", (TooFarBehind,)),
    ReadRoute("getPresence", "/presence", _presence, "Following"),
)
