"""Declares the WebSocket's frames. A move's frame is the move's HTTP body plus the fields of `MoveFrame`."""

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
    """Opens the conversation. The client must send it first, within 5 seconds of connecting."""

    type: Literal["hello"]
    token: Annotated[str | None, "A token, or the operator's key. Without one, you are a spectator."] = None
    after: Annotated[int | None, Between(0), "To resume after a disconnection: the last `seq` that you got."] = None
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
    """Carries the whole view. It answers a hello that cannot resume, and is resent if the store loses recent events."""

    type: Literal["snapshot"]
    table: EncodedView


class EventsFrame(TypedDict):
    """Carries new events, and the view after them."""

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
    """Answers a client's frame, after the events that the frame caused. It has `result` and `seq`, or `error`."""

    type: Literal["reply"]
    id: Annotated[object, Example(7), "The `id` of the frame that is answered, or null."]
    result: NotRequired[MoveResult]
    seq: NotRequired[int]
    replayed: NotRequired[Annotated[bool, "True for a retry, which gets the original result."]]
    error: NotRequired[Problem]


class HeartbeatFrame(TypedDict):
    """Shows that the connection is alive. The server sends it after 5 seconds of silence, and in answer to a ping."""

    type: Literal["heartbeat"]
    seq: int
    now: Moment


class PresenceFrame(TypedDict):
    """Says who is connected. It is sent only to a socket whose hello asked for presence."""

    type: Literal["presence"]
    presence: Presence


OTHER_CLIENT_FRAMES = (HelloFrame, PingFrame)
SERVER_FRAMES = (SnapshotFrame, EventsFrame, ReplyFrame, HeartbeatFrame, PresenceFrame)
