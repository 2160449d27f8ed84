"""Works out how many players a table has room for, and which names are free there (rules T1, G1)."""

from collections.abc import Iterable
from itertools import chain, count

from ..declare.refusals import NameTaken, NotAllowed, TableFull, TableLocked
from ..declare.units import MOST_SITTING_OUT, PlayerKind
from ..game import Game
from ..table.names import same_name, with_number
from ..table.options import SharedOptions
from ..table.state import Player, Table

MOST_IN_ONE_GAME = 64
"""The most entries in `Table.players`. Someone who leaves a game frees a seat, but keeps an entry until a rematch."""


def most_players(game: Game, options: SharedOptions) -> int:
    return (game.scorekeeping(options) or game).max_players


def capacity(table: Table, game: Game) -> int:
    most = most_players(game, table.options)
    return min(table.room.max_players or most, most)


def has_seat(table: Table, player: Player) -> bool:
    """Whether a player counts towards the table's capacity, by being in the next game or in the one being played."""
    return player.enters_next_game or (table.game_on and not player.benched and not (player.left and player.out))


def seats_taken(table: Table) -> int:
    return sum(has_seat(table, player) for player in table.players.values())


def sitting_out(table: Table) -> int:
    return sum(player.sitting_out for player in table.players.values())


def is_seating(table: Table, game: Game) -> bool:
    """Whether someone who joined now would play in the current game."""
    return table.status == "lobby" or (table.game_on and game.takes_latecomers(table))


def has_free_seat(table: Table, game: Game) -> bool:
    has_room = seats_taken(table) < capacity(table, game) and len(table.players) < MOST_IN_ONE_GAME
    return has_room and is_seating(table, game) and not table.retired


def why_not_seat(game: Game, kind: PlayerKind, options: SharedOptions) -> str | None:
    """Returns the reason why a player of this kind cannot be seated with these options, or None if they can."""
    scorekeeping = game.scorekeeping(options)
    if kind == "bot" and scorekeeping:
        return "Computer players cannot reach real spoons. Remove them, or use `spoons: screen`."
    if kind == "guest" and not (scorekeeping and scorekeeping.takes_guests):
        return "Guests have no device, so they need a Spoons table with `cards: table`."
    return None


def require_seats_kind(game: Game, kind: PlayerKind, options: SharedOptions) -> None:
    if why := why_not_seat(game, kind, options):
        raise NotAllowed(why)


def require_game_seats(game: Game, options: SharedOptions, players: int) -> None:
    if players > (most := most_players(game, options)):
        raise TableFull(f"{game.title} seats at most {most} players. Others can be `sitting_out`.")


def require_room(table: Table, game: Game, players: int) -> None:
    require_game_seats(game, table.options, players)
    if players > capacity(table, game):
        raise TableFull(f"This table seats at most {table.room.max_players}. The host can raise `room.max_players`.")


def require_room_to_play(table: Table, game: Game, player: Player) -> None:
    """Refuses to let a player stop sitting out if no seat is free. In a match, computers' seats count as free."""
    if table.match:
        require_room(table, game, sum(one.kind == "human" for one in table.entrants()) + 1)
        return
    require_game_seats(game, table.options, len(table.entrants()) + 1)
    if not has_seat(table, player):
        require_room(table, game, seats_taken(table) + 1)


def require_room_to_sit_out(table: Table) -> None:
    if sitting_out(table) >= MOST_SITTING_OUT:
        raise TableFull(f"At most {MOST_SITTING_OUT} people can sit out. Watch without a token.")


def require_unlocked(table: Table) -> None:
    if table.room.locked:
        raise TableLocked("The host has locked this table. Watch without a token, or ask them to unlock it.")


def is_name_taken(players: Iterable[Player], name: str) -> bool:
    return any(same_name(player.name, name) for player in players)


def require_free_name(players: Iterable[Player], name: str) -> None:
    if is_name_taken(players, name):
        raise NameTaken("Someone at this table has that name. Choose another or, if it is you, ask to move your seat.")


def numbered_name(table: Table, name: str, longest: int) -> str:
    """Returns the name if it is free, and otherwise the first free one of `name 2`, `name 3` and so on."""
    numbered = (with_number(name, number, longest) for number in count(2))
    return next(free for free in chain([name], numbered) if not is_name_taken(table.players.values(), free))
