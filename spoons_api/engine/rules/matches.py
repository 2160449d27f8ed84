"""Opens and fills matches, which are tables without a host at which the service seats strangers (rule G8)."""

from ..declare.messages import Caller, Decision
from ..declare.refusals import AlreadyStarted, NotAllowed, invalid
from ..declare.units import Name
from ..game import Game
from ..table.commands import AddPlayer, FindMatch, OpenTable, OptionChanges
from ..table.events import TableOpened
from ..table.room import RoomChanges
from ..table.state import Match, Table
from . import seating, seats
from .computers import DELAYS_MS
from .setup import Opening, table_opened

USUAL_PLAYERS = 4
PEOPLES_MIN_MOVE_MS = 200
"""`min_move_ms` in a match for humans. No human passes cards that quickly, so it slows only a script posing as one."""


def players_asked(game: Game, command: FindMatch) -> int:
    players = command.players or min(max(USUAL_PLAYERS, game.min_players), game.max_players)
    if not game.min_players <= players <= game.max_players:
        sizes = " to ".join(map(str, sorted({game.min_players, game.max_players})))
        raise invalid("players", f"{game.title} is for {sizes} players.")
    return players


def opened(game: Game, opening: Opening, command: FindMatch, wait_ms: int) -> TableOpened:
    players, expert = players_asked(game, command), DELAYS_MS["expert"]
    options: dict[str, object] = {"level_lag": True, "min_move_ms": PEOPLES_MIN_MOVE_MS}
    if command.program:
        options |= {"min_move_ms": expert["pace"][0], "min_reaction_ms": expert["notice"][0]}
    room = RoomChanges({"auto_start": True, "max_players": players})
    event = table_opened(game, opening, OpenTable(options=OptionChanges(options), room=room))
    event.match = Match(players, command.program, wait_ms, command.pool)
    return event


def join(table: Table, game: Game, caller: Caller, command: FindMatch, longest_name: int) -> Decision:
    match, asked = table.match, (players_asked(game, command), command.program, command.pool)
    if match is None or command.game not in (None, table.game) or (match.players, match.programs, match.pool) != asked:
        raise NotAllowed("This table is not the match that was asked for.")
    known = seating.known_user(table, command.user)
    is_seated = known is not None and known.id in table.players
    if table.status != "lobby" or not (is_seated or seats.has_free_seat(table, game)):
        raise AlreadyStarted("This match is full, or has started.")
    if known:
        return seating.readmit(table, game, caller, known, seating.Comeback(data=command.data))
    name = Name(seats.numbered_name(table, command.name, longest_name))
    newcomer = AddPlayer(name=name, program=command.program, data=command.data, user=command.user)
    return seating.admit(table, game, caller, newcomer)
