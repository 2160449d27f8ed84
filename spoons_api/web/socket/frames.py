"""The frames of the WebSocket. A move's frame is its body, with the fields of `MoveFrame`."""

from typing import Annotated, Literal, NewType, NotRequired, TypedDict

from msgspec import Struct

from ...engine.declare.fields import Between, Example
from ...engine.declare.logged import ShownEvent
from ...engine.declare.units import Moment
from ...runtime.table.listeners import Presence
from ...runtime.table.rendering import EncodedView
from ..http.problems import Problem

MoveResult = NewType("MoveResult", str)


class HelloFrame(Struct):
    """The first frame, within 5 seconds."""

    type: Literal["hello"]
    token: Annotated[str | None, "A token, or the operator's key. Without one, you are a spectator."] = None
    after: Annotated[int | None, Between(0), "The last `seq` that you were sent, to resume."] = None
    views: Annotated[
        bool | Literal["changes"],
        "False leaves the view out of `events` frames. `changes` sends only its top-level fields that have changed.",
    ] = True
    presence: Annotated[bool, "Asks for `presence` frames: one at once, and then at most one a second."] = False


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
    changes: NotRequired[
        Annotated[
            dict[str, object],
            'With `"views": "changes"`, in place of `table`: the top-level fields of the view that differ from what '
            "this socket was last sent.",
        ]
    ]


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


class PresenceFrame(TypedDict):
    """Who is connected. Only a socket that asked for it in its hello is sent it."""

    type: Literal["presence"]
    presence: Presence


OTHER_CLIENT_FRAMES = (HelloFrame, PingFrame)
SERVER_FRAMES = (SnapshotFrame, EventsFrame, ReplyFrame, HeartbeatFrame, PresenceFrame)
