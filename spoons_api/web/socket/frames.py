"""The frames of the WebSocket. A move's frame is its body, with the fields of `MoveFrame`."""

from typing import Annotated, Literal, NewType, NotRequired, TypedDict

from msgspec import Struct

from ...engine.declarations import Between, Example
from ...engine.logged import ShownEvent
from ...engine.units import Moment
from ...runtime.rendering import EncodedView
from ..http.problems import Problem

MoveResult = NewType("MoveResult", str)


class HelloFrame(Struct):
    """The first frame, within 5 seconds."""

    type: Literal["hello"]
    token: Annotated[str | None, "Without one, you are a spectator."] = None
    after: Annotated[int | None, Between(0), "The last `seq` that you were sent, to resume."] = None
    views: Annotated[bool, "False leaves the view out of `events` frames."] = True


class PingFrame(Struct):
    """Asks for a heartbeat."""

    type: Literal["ping"]


class MoveFrame(Struct):
    id: Annotated[object, Example(7), "Echoed in the reply."] = None
    key: Annotated[str | None, "An idempotency key, shared with the `Idempotency-Key` header."] = None


class SnapshotFrame(TypedDict):
    """The view, when there is nothing to resume. It can come later too, if the store loses its latest entries."""

    type: Literal["snapshot"]
    table: EncodedView


class EventsFrame(TypedDict):
    """What happened, and the view after it."""

    type: Literal["events"]
    events: list[ShownEvent]
    table: NotRequired[EncodedView]


class ReplyFrame(TypedDict):
    """Answers a frame, after the events that it caused. It has `result` and `seq`, or `error`."""

    type: Literal["reply"]
    id: Annotated[object, Example(7), "The frame's own, or null."]
    result: NotRequired[MoveResult]
    seq: NotRequired[int]
    replayed: NotRequired[Annotated[bool, "The key had been used: this is the first result."]]
    error: NotRequired[Problem]


class HeartbeatFrame(TypedDict):
    """After 5 seconds of silence, or a ping."""

    type: Literal["heartbeat"]
    seq: int
    now: Moment


OTHER_CLIENT_FRAMES = (HelloFrame, PingFrame)
SERVER_FRAMES = (SnapshotFrame, EventsFrame, ReplyFrame, HeartbeatFrame)
