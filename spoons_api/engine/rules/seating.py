"""Joining, leaving and the order of the seats (T1, T8, G1, G2)."""

from collections.abc import Iterable
from itertools import chain, count

from ..declare.messages import Caller, Decision, Event, Events, Grant
from ..declare.refusals import AlreadyStarted, NameTaken, NotAllowed, TableFull, TableLocked
from ..declare.units import Level, PlayerId, PlayerKind
from ..game import Game
from ..table.commands import AddPlayer, RemovePlayer, RenamePlayer
from ..table.events import GameOver, PlayerChanged, PlayerJoined, PlayerLeft, PlayerOut, PlayerRenamed
from ..table.names import same_name, with_number
from ..table.options import SharedOptions
from ..table.room import Data, same_json
from ..table.state import Player, Table
from .guards import require_player

MOST_IN_ONE_GAME = 64
"""Those who left free their seats, but stay in every view until the rematch."""


def require_seats_kind(game: Game, kind: PlayerKind, options: SharedOptions) -> None:
    if why := game.why_not_seat(kind, options):
        raise NotAllowed(why)


def capacity(table: Table, game: Game) -> int:
    return min(table.room.max_players or game.max_players, game.max_players)


def seats_taken(table: Table) -> int:
    """Someone who left keeps a seat only while a computer plays it."""
    return sum(not (player.left and player.out) for player in table.players.values())


def require_game_seats(game: Game, players: int) -> None:
    if players > game.max_players:
        raise TableFull(f"{game.title} seats at most {game.max_players} players.")


def require_room(table: Table, game: Game, players: int) -> None:
    require_game_seats(game, players)
    if players > capacity(table, game):
        raise TableFull(f"This table seats at most {table.room.max_players}. The host can raise `room.max_players`.")


def require_unlocked(table: Table) -> None:
    if table.room.locked:
        raise TableLocked("The host has locked this table. Watch without a token, or ask them to unlock it.")


def _name_taken(players: Iterable[Player], name: str) -> bool:
    return any(same_name(player.name, name) for player in players)


def require_free_name(players: Iterable[Player], name: str) -> None:
    if _name_taken(players, name):
        raise NameTaken("Someone at this table has that name. Choose another.")


def _next_id(table: Table) -> PlayerId:
    return PlayerId(f"p{table.players_joined + 1}")


def next_token_serial(caller: Caller, previous: int = -1) -> int:
    """From the time, not a count: if the log loses a join, its token must not fit whoever gets that id next."""
    return max(caller.arrived, previous + 1)


def numbered_name(table: Table, name: str, longest: int) -> str:
    """The name itself if it is free, and otherwise the first of `name 2`, `name 3` and so on that is."""
    numbered = (with_number(name, number, longest) for number in count(2))
    return next(free for free in chain([name], numbered) if not _name_taken(table.players.values(), free))


def computer(table: Table, game: Game, name: str | None, level: Level, data: Data | None = None) -> PlayerJoined:
    name = name or next(free for n in count(1) if not _name_taken(table.players.values(), free := f"Bot {n}"))
    return game.welcome(table, PlayerJoined(_next_id(table), name, "bot", level, 0, data=data))


def admit(table: Table, game: Game, caller: Caller, name: str, program: bool, data: Data | None) -> Decision:
    """Seats someone who has a device."""
    joined = PlayerJoined(_next_id(table), name, "human", None, next_token_serial(caller), program, data)
    return Decision([game.welcome(table, joined)], Grant(joined.player, joined.token_serial))


def join(table: Table, game: Game, caller: Caller, command: AddPlayer) -> Decision:
    kind: PlayerKind = "bot" if command.bot else "guest" if command.guest else "human"
    require_seats_kind(game, kind, table.options)
    if kind == "human":
        require_unlocked(table)
    require_room(table, game, seats_taken(table) + 1)
    if len(table.players) >= MOST_IN_ONE_GAME:
        raise TableFull(f"{MOST_IN_ONE_GAME} players have come to this game. Ask for a rematch.")
    if not is_seating(table, game):
        raise AlreadyStarted("The game has started. Watch without a token, or ask for a rematch.")
    if command.name:
        require_free_name(table.players.values(), command.name)
    no_token = Grant(_next_id(table), None)
    if command.bot:
        return Decision([computer(table, game, command.name, command.bot, command.data)], no_token)
    assert command.name is not None
    if command.guest:
        guest = PlayerJoined(_next_id(table), command.name, "guest", None, 0, data=command.data)
        return Decision([game.welcome(table, guest)], no_token)
    return admit(table, game, caller, command.name, command.program, command.data)


def is_seating(table: Table, game: Game) -> bool:
    return table.status == "lobby" or (table.game_on and game.takes_latecomers(table))


def has_free_seat(table: Table, game: Game) -> bool:
    return (
        seats_taken(table) < capacity(table, game) and len(table.players) < MOST_IN_ONE_GAME and is_seating(table, game)
    )


def can_join(table: Table, game: Game) -> bool:
    """Whether a stranger would be given a seat now, in a game that is gathering or going on."""
    return has_free_seat(table, game) and not (table.room.locked or table.closed)


def change(table: Table, game: Game, caller: Caller, command: RenamePlayer) -> Decision:
    player, changes = require_player(table, command.player), list[Event]()
    if command.name and command.name != player.name:
        require_free_name((other for other in table.players.values() if other is not player), command.name)
        changes.append(PlayerRenamed(player.id, command.name))
    ready = player.ready if command.ready is None else command.ready
    data = player.data if command.data is None else command.data
    if ready != player.ready or not same_json(data, player.data):
        changes.append(PlayerChanged(player.id, ready, data))
    return Decision(changes)


def leave(table: Table, game: Game, caller: Caller, command: RemovePlayer) -> Decision:
    player = require_player(table, command.player)
    return Decision() if player.left else Decision(_leave(table, game, player))


def _leave(table: Table, game: Game, player: Player) -> Events:
    yield PlayerLeft(player.id)
    if not table.game_on or player.out or not game.why_not_seat("bot", table.options):
        return
    yield PlayerOut(player.id)
    if table.round_in_play and game.is_dealt_in(table, player.id):
        yield from game.void(table)
    yield from crown_last_player(table)


def crown_last_player(table: Table) -> Events:
    still_in = table.still_in()
    if len(still_in) <= 1:
        yield GameOver(still_in[0].id if still_in else None)
