"""The frames of the WebSocket."""

import copy

from marshmallow import Schema, fields

from ...schemas.declarations import CommandSpec
from ...schemas.fields import AnyField, Choice, Flag, answer, nested, request, text, whole
from .answers import PROBLEM, VIEW, events_field
from .commands import MOVES


def _type(name: str) -> AnyField:
    return Choice([name], required=True)


def _id(about: str) -> AnyField:
    return fields.Raw(allow_none=True, metadata={"description": about, "examples": [7]})


def _move_frame(spec: CommandSpec) -> type[Schema]:
    return request(
        f"{spec.name.title()}Frame",
        spec.summary,
        type=_type(spec.name),
        id=_id("Echoed in the reply."),
        key=text("An idempotency key, shared with the `Idempotency-Key` header."),
        **{name: copy.copy(field) for name, field in spec.body().declared_fields.items()},
    )


HELLO = request(
    "HelloFrame",
    "The first frame, within 5 seconds.",
    type=_type("hello"),
    token=text("Without one, you are a spectator.", allow_none=True),
    after=whole("The last `seq` that you were sent, to resume.", 0, allow_none=True),
    views=Flag("False leaves the view out of `events` frames."),
)
CLIENT_FRAMES = [
    HELLO,
    request("PingFrame", "Asks for a heartbeat.", type=_type("ping")),
    *map(_move_frame, MOVES.values()),
]
SERVER_FRAMES = [
    answer(
        "SnapshotFrame",
        "The view, when there is nothing to resume. It can come later too, if the store loses its latest entries.",
        type=_type("snapshot"),
        table=nested(VIEW),
    ),
    answer(
        "EventsFrame",
        "What happened, and the view after it.",
        ["table"],
        type=_type("events"),
        events=events_field(),
        table=nested(VIEW),
    ),
    answer(
        "ReplyFrame",
        "Answers a frame, after the events that it caused. It has `result` and `seq`, or `error`.",
        ["result", "seq", "replayed", "error"],
        type=_type("reply"),
        id=_id("The frame's own, or null."),
        result=Choice(dict.fromkeys(result for spec in MOVES.values() for result in spec.results)),
        seq=whole(),
        replayed=Flag("The key had been used: this is the first result."),
        error=nested(PROBLEM),
    ),
    answer(
        "HeartbeatFrame", "After 5 seconds of silence, or a ping.", type=_type("heartbeat"), seq=whole(), now=whole()
    ),
]
