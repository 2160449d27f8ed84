"""The rules for opening a table, and for changing its `room` settings, game, options and seating order."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import asdict

from ..declare.fields import Fields
from ..declare.messages import Decision, Event
from ..declare.refusals import AlreadyStarted, NotAllowed, invalid
from ..game import Game, Games
from ..table.chance import secret_from_seed
from ..table.commands import ChangeTable, Deal, OpenTable, Setup
from ..table.events import TableChanged, TableOpened
from ..table.options import SharedOptions
from ..table.room import Room, changed
from ..table.state import Sandbox, Table
from .players import changed as player_changed
from .seats import require_game_seats, require_seats_kind

_SHARED = SharedOptions.__struct_fields__


@dataclass(frozen=True)
class Opening:
    """The values for a new table that the engine cannot make itself, such as its random id and secrets."""

    id: str
    secret: str
    token_secret: str
    origin: str
    by_key: bool = False


def table_opened(game: Game, opening: Opening, command: OpenTable) -> TableOpened:
    sandbox = command.sandbox
    options = choose_options(game, {}, command, sandbox.deals if sandbox else [])
    if command.room and command.room.get("listed"):
        _require_listable(game, options, sandbox is not None)
    return TableOpened(
        id=opening.id,
        game=game.name,
        options=asdict(options),
        secret=opening.secret if sandbox is None or sandbox.seed is None else secret_from_seed(sandbox.seed),
        token_secret=opening.token_secret,
        origin=opening.origin,
        join_url=command.join_url,
        sandbox=Sandbox(game.name, sandbox.deals, sandbox.clock == "manual", sandbox.rtt_ms) if sandbox else None,
        room=changed(Room(), command.room),
        by_key=opening.by_key,
    )


def _require_listable(game: Game, options: SharedOptions, is_sandbox: bool, field: str = "room.listed") -> None:
    """Refuses to list a table publicly if its host could rig the game (rule G15)."""
    if is_sandbox:
        raise invalid(field, "A sandbox cannot be listed, since whoever opened it can know its cards.")
    if game.scorekeeping(options):
        raise invalid(field, "A table whose host reports the results cannot be, or have been, listed.")


def choose_options(game: Game, current: Fields, setup: Setup, deals: Sequence[Deal]) -> SharedOptions:
    """Returns every option of `game`: the current ones, overridden by the setup's preset and then by its options."""
    chosen = dict(current)
    if setup.preset is not None:
        if setup.preset not in game.presets:
            raise invalid("preset", f"{game.title} has no such preset.")
        chosen |= {name: value for name, value in asdict(game.presets[setup.preset]).items() if name not in _SHARED}
    for name, value in (setup.options or {}).items():
        if name in game.types.options.__struct_fields__:
            chosen[name] = value
        elif value is not None:  # Generated clients send other games' options as null, so ignore a null.
            raise invalid(f"options.{name}", f"Not an option of {game.title}.")
    options = msgspec.convert(chosen, game.types.options)
    game.check_setup(options, deals)
    return options


def configure(table: Table, games: Games, command: ChangeTable) -> Decision:
    order = list(table.players) if command.order is None else command.order
    if sorted(order) != sorted(table.players):
        raise invalid("order", f"List each player once: {', '.join(table.players)}.")
    game, options = games[command.game or table.game], table.options
    if table.match and game.name != table.game:
        raise NotAllowed("A match keeps the game that its players asked for.")
    if command.game or command.preset or command.options is not None:
        kept = {name: value for name, value in asdict(options).items() if game.name == table.game or name in _SHARED}
        deals = table.sandbox.deals if table.sandbox and table.sandbox.game == game.name else []
        options = choose_options(game, kept, command, deals)
        if table.status != "lobby":
            raise AlreadyStarted("The game and its options change only in the lobby. Ask for a rematch.")
        for player in table.entrants():
            require_seats_kind(game, player.kind, options)
        require_game_seats(game, options, len(table.entrants()))
    is_new_game = (game.name, options) != (table.game, table.options)
    if command.room and command.room.get("listed"):
        _require_listable(game, options, table.sandbox is not None)
    elif table.among_strangers and not games[table.game].scorekeeping(table.options):
        _require_listable(game, options, False, "options")
    room = changed(table.room, command.room)
    if room is None and not is_new_game and order == list(table.players):
        return Decision()
    events: list[Event] = [TableChanged(game.name, asdict(options), order, room)]
    if is_new_game:  # Clear `ready`, since people agreed to the earlier game and options.
        events += [event for player in table.players.values() for event in player_changed(player, ready=False)]
    return Decision(events)
