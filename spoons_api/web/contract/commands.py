"""Every command that the API takes."""

from ...bots.players import LEVELS
from ...catalog import GAMES, WIRES
from ...engine.game import MAX_PLAYERS
from ...engine.messages import Json
from ...engine.refusal import invalid
from ...schemas.declarations import NO_BODY, CommandSpec, move
from ...schemas.fields import AnyField, Choice, Flag, JoinUrl, Name, PlayerId, many, nested, request, whole
from .answers import NEW_TOKEN, OPENED, SEATED, merged, shared_options

OPTIONS = request(
    "OptionChanges",
    "Any of the options of the table's game.",
    **merged([*(wire.options for wire in WIRES.values()), shared_options]),
)
DEAL = request("Deal", "The cards of one round, in the fields of its game.", **merged(w.deal for w in WIRES.values()))
SANDBOX = request(
    "Sandbox",
    "For testing without luck or sleeps.",
    seed=whole("The same seed and commands give the same game."),
    deals=many(nested(DEAL), "One per round, from the first."),
    clock=Choice(["real", "manual"], "`manual`: time moves only by `POST clock`."),
)


def _setup() -> dict[str, AnyField]:
    presets = dict.fromkeys(name for game in GAMES.values() for name in game.presets)
    return {
        "game": Choice(GAMES),
        "preset": Choice(presets, "Options given beside it override it."),
        "options": nested(OPTIONS),
    }


OPEN = CommandSpec(
    "open",
    "openTable",
    "POST",
    "",
    "anyone",
    "Open a table",
    request(
        "OpenTable",
        **_setup(),
        name=Name("Seats you as `p1`."),
        bots=many(Choice(LEVELS), "Seats a computer of each level.", 64),
        start=Flag("Starts the game at once."),
        join_url=JoinUrl(metadata={"description": "Your own front end's address, with `{id}` in it."}),
        sandbox=nested(SANDBOX),
    ),
    {"name": "Ash", "bots": ["easy", "standard"], "start": True},
    status=201,
    answer=OPENED,
    refusals=("not_allowed", "table_full", "too_few_players"),
)


def _check_join(args: Json) -> None:
    if "bot" in args and args.get("guest"):
        raise invalid("guest", "A seat is a computer's or a guest's, not both.")
    if "bot" not in args and "name" not in args:
        raise invalid("name", "Missing data for required field.")


def _host(name: str, operation_id: str, summary: str, *refusals: str) -> CommandSpec:
    return CommandSpec(name, operation_id, "POST", f"/{name}", "host", summary, NO_BODY, refusals=refusals)


_PLAYER_PATH = "/players/{player}"
_TABLE_COMMANDS = (
    CommandSpec(
        "configure",
        "changeTable",
        "PATCH",
        "",
        "host",
        "Reorder the seats or, in the lobby, change the game and its options",
        request("ChangeTable", order=many(PlayerId(), "Every player, in passing order.", 64), **_setup()),
        {"options": {"word": "PIG"}},
        refusals=("not_allowed", "table_full", "already_started"),
    ),
    CommandSpec("close", "closeTable", "DELETE", "", "host", "Close the table for good", NO_BODY, status=204),
    CommandSpec(
        "join",
        "addPlayer",
        "POST",
        "/players",
        "anyone",
        "Join or, as the host, seat a computer or a guest",
        request(
            "AddPlayer",
            name=Name(),
            bot=Choice(LEVELS, "Host only: seats a computer of this level."),
            guest=Flag("Host only: seats someone who has no device, at a table that only keeps the score."),
        ),
        {"name": "Wren"},
        status=201,
        answer=SEATED,
        refusals=("host_only", "not_allowed", "table_full", "already_started", "name_taken"),
        tag="Players",
        check=_check_join,
    ),
    CommandSpec(
        "rename",
        "renamePlayer",
        "PATCH",
        _PLAYER_PATH,
        "self",
        "Rename a player",
        request("RenamePlayer", name=Name(required=True)),
        {"name": "Kit"},
        refusals=("no_such_player", "name_taken"),
        tag="Players",
    ),
    CommandSpec(
        "leave",
        "removePlayer",
        "DELETE",
        _PLAYER_PATH,
        "self",
        "Leave, or remove a player",
        NO_BODY,
        status=204,
        refusals=("no_such_player",),
        tag="Players",
    ),
    CommandSpec(
        "replace_token",
        "replaceToken",
        "POST",
        f"{_PLAYER_PATH}/token",
        "host",
        "Give a player a new token, and stop the old one",
        NO_BODY,
        answer=NEW_TOKEN,
        refusals=("no_such_player", "not_allowed"),
        tag="Players",
    ),
    move("back", "Take your seat back from the computer", "Players", (), {}),
    CommandSpec(
        "start",
        "startGame",
        "POST",
        "/start",
        "host",
        "Start the game",
        request(
            "StartGame",
            fill_to=whole("Seats computers until there are this many players.", 1, MAX_PLAYERS),
            level=Choice(LEVELS, "Their level; `standard` unless given."),
        ),
        {"fill_to": 4},
        refusals=("not_allowed", "table_full", "already_started", "too_few_players"),
    ),
    CommandSpec(
        "deal",
        "dealRound",
        "POST",
        "/deal",
        "host",
        "Deal the next round now",
        request("DealRound", round=whole("The round to deal, so that a double tap deals one.", 1)),
        {"round": 2},
        refusals=("not_playing", "paused", "wrong_round", "round_not_over"),
    ),
    _host("pause", "pauseGame", "Pause the game", "not_playing"),
    _host("resume", "resumeGame", "Resume the game", "not_playing"),
    _host("rematch", "rematch", "Go back to the lobby with the same players"),
    CommandSpec(
        "clock",
        "advanceClock",
        "POST",
        "/clock",
        "host",
        "Move a sandbox table's manual clock",
        request("AdvanceClock", advance_ms=whole("Without it, time goes to the next deadline.", 0, 60_000)),
        {"advance_ms": 250},
        refusals=("not_allowed",),
    ),
)

COMMANDS = (*_TABLE_COMMANDS, *(spec for wire in WIRES.values() for spec in wire.commands))
MOVES = {spec.name: spec for spec in COMMANDS if spec.access == "player"}
