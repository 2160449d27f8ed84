"""The shapes that the service sends."""

from collections.abc import Callable, Iterable

from marshmallow import Schema, ValidationError, fields

from ...bots.players import LEVELS
from ...catalog import GAMES, WIRES
from ...engine.refusal import STATUS_OF
from ...schemas.declarations import event
from ...schemas.fields import AnyField, Card, Choice, Flag, OneOf, PlayerId, answer, many, nested, text, whole


def merged(parts: Iterable[Callable[[], dict[str, AnyField]]]) -> dict[str, AnyField]:
    return {name: field for part in parts for name, field in part().items()}


def _idle_limit(value: int) -> None:
    if 0 < value < 1000:
        raise ValidationError("Must be 0 (never), or 1,000 to 600,000.")


def shared_options() -> dict[str, AnyField]:
    about = "How long a person may owe a move before a computer stands in: 0 (never), or from 1,000."
    return {
        "idle_ms": whole(about, 0, 600_000, validate=[_idle_limit]),
        "next_round_ms": whole("From a round's result to the next deal.", 0, 60_000),
    }


PLAYER = answer(
    "Player",
    id=PlayerId(),
    name=text("Users' text: never put it in a page as HTML."),
    kind=Choice(["human", "bot", "guest"]),
    level=Choice(LEVELS, "A computer's.", allow_none=True),
    letters=text(),
    out=Flag(),
    away=Flag("A computer is standing in."),
    left=Flag(),
)
PEEK = answer(
    "Peek",
    until=whole("When your look ends; null if you are not looking.", allow_none=True),
    ready_at=whole("When you may look again; null if you may now.", allow_none=True),
)
_GAMES_YOU = merged(wire.you for wire in WIRES.values())
YOU = answer(
    "You",
    "The part of a view that is for this caller alone.",
    ["host_can", *_GAMES_YOU],
    player=PlayerId("Null for the host.", allow_none=True),
    host=Flag(),
    hand=many(Card(), "New cards last."),
    four_of_a_kind=text("A rank.", allow_none=True),
    grab=Choice(["queued", "taken"], "Where your press stands.", allow_none=True),
    peek=nested(PEEK, "On Peek tables.", allow_none=True),
    can=many(text(), "The moves that would now be accepted and do no harm."),
    host_can=many(
        text(),
        "For the host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, "
        "`add_bot` and `add_guest` would now do something.",
    ),
    **_GAMES_YOU,
)
_OPTIONS = [answer(f"{name.title()}Options", **wire.options(), **shared_options()) for name, wire in WIRES.items()]
_RESULTS = [wire.result for wire in WIRES.values()]

VIEW = answer(
    "View",
    "A table, as one caller may see it.",
    id=text("The room code."),
    game=Choice(GAMES),
    game_number=whole("Goes up with each rematch."),
    status=Choice(["lobby", "playing", "paused", "finished"]),
    paused_by=Choice(["host", "idle"], allow_none=True),
    seq=whole("The last event that this view includes."),
    now=whole("The table's clock."),
    join_url=text(),
    sandbox=Flag("The deals or the clock may be rigged."),
    options=OneOf(_OPTIONS),
    players=many(nested(PLAYER), "In passing order."),
    round=OneOf([wire.round for wire in WIRES.values()], "Null in the lobby.", allow_none=True),
    you=nested(YOU, "Null for a spectator.", allow_none=True),
    winner=PlayerId(allow_none=True),
)

_DEALT = merged(wire.round_dealt for wire in WIRES.values())
EVENTS: list[type[Schema]] = [
    event("player_joined", "Someone sat down.", player=PlayerId(), name=text()),
    event("player_renamed", "A player has a new name.", player=PlayerId(), name=text()),
    event("player_left", "A player left or was removed.", player=PlayerId()),
    event("player_away", "A computer is standing in for a person.", player=PlayerId()),
    event("player_back", "A person has taken their seat back.", player=PlayerId()),
    event("player_out", "A player is out of the game.", player=PlayerId()),
    event("token_replaced", "The host gave a player a new token.", player=PlayerId()),
    event("table_changed", "The game, the options or the order changed."),
    event("game_started", "The game began."),
    event("game_paused", "Time stands still.", by=Choice(["host", "idle"])),
    event("game_resumed", "Time runs again."),
    event("game_over", "The game ended.", winner=PlayerId(allow_none=True)),
    event("rematch", "The table is back in the lobby."),
    event("table_closed", "The table is gone."),
    event("round_dealt", "A round began.", list(_DEALT), round=whole(), **_DEALT),
    event("round_ended", "A round has its result.", round=whole(), result=OneOf(_RESULTS)),
    event("fumbled", "You pressed too early, and must wait a second.", player=PlayerId()),
    event("fumble_over", "You may press again.", player=PlayerId()),
    *(shape for wire in WIRES.values() for shape in wire.events),
]


def events_field() -> AnyField:
    return many(OneOf(EVENTS, name="Event"))


PROBLEM = answer(
    "Problem",
    "An error, after RFC 9457.",
    ["errors", "retry_after"],
    type=text(),
    title=text(),
    status=whole(),
    code=Choice(STATUS_OF, "Stable. Later versions may add more."),
    detail=text("What to do about it."),
    errors=fields.Dict(keys=text(), values=many(text()), metadata={"description": "For 422: by field."}),
    retry_after=whole("Seconds, as in the `Retry-After` header."),
)

OPENED = answer(
    "Opened",
    "A new table. With `name` the view is that player's, and otherwise the host's.",
    ["player", "token"],
    host_token=text(),
    player=PlayerId(),
    token=text(),
    table=nested(VIEW),
)
SEATED = answer(
    "Seated", "A computer or a guest has no token.", ["token"], player=PlayerId(), token=text(), table=nested(VIEW)
)
NEW_TOKEN = answer("NewToken", player=PlayerId(), token=text())
EVENT_PAGE = answer("EventPage", events=events_field(), seq=whole("The `after` to ask with next."), table=nested(VIEW))
SCORECARD = answer(
    "Scorecard",
    game=Choice(GAMES),
    game_number=whole(),
    players=many(nested(PLAYER)),
    rounds=many(OneOf([wire.scorecard_round for wire in WIRES.values()])),
    winner=PlayerId(allow_none=True),
)
HEALTH = answer("Health", status=Choice(["ok"]))


def replay_shape(deal: type[Schema]) -> type[Schema]:
    about = "A finished round with every card shown. Its events are numbered from 1."
    return answer("Replay", about, number=whole(), deal=nested(deal), events=events_field(), result=OneOf(_RESULTS))
