"""Tables for strangers, which have no host (G8)."""

from ..declare.messages import Caller, Decision
from ..declare.refusals import AlreadyStarted, NotAllowed, invalid
from ..game import Game
from ..table.commands import FindMatch, OpenTable, OptionChanges
from ..table.events import TableOpened
from ..table.room import RoomChanges
from ..table.state import Match, Table
from .computers import DELAYS_MS
from .seating import admit, numbered_name
from .setup import Opening, table_opened

USUAL_PLAYERS = 4


def players_asked(game: Game, command: FindMatch) -> int:
    players = command.players or min(max(USUAL_PLAYERS, game.min_players), game.max_players)
    if not game.min_players <= players <= game.max_players:
        sizes = " to ".join(map(str, sorted({game.min_players, game.max_players})))
        raise invalid("players", f"{game.title} is for {sizes} players.")
    return players


def opened(game: Game, opening: Opening, command: FindMatch, wait_ms: int) -> TableOpened:
    players, expert = players_asked(game, command), DELAYS_MS["expert"]
    options: dict[str, object] = {"level_lag": True}
    if command.program:
        options |= {"min_move_ms": expert["pace"][0], "min_reaction_ms": expert["notice"][0]}
    room = RoomChanges({"auto_start": True, "max_players": players})
    event = table_opened(game, opening, OpenTable(options=OptionChanges(options), room=room))
    event.match = Match(players, command.program, wait_ms)
    return event


def join(table: Table, game: Game, caller: Caller, command: FindMatch, longest_name: int) -> Decision:
    match = table.match
    if (
        match is None
        or command.game not in (None, table.game)
        or (match.players, match.programs) != (players_asked(game, command), command.program)
    ):
        raise NotAllowed("This table is not the match that was asked for.")
    if table.status != "lobby":
        raise AlreadyStarted("This match has started.")
    name = numbered_name(table, command.name, longest_name)
    return admit(table, game, caller, name, command.program, command.data)
