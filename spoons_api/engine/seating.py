"""Joining, leaving and the order of the seats (T1, T8)."""

from itertools import count

from .commands import AddPlayer, RemovePlayer, RenamePlayer, ReplaceToken
from .events import GameOver, PlayerJoined, PlayerLeft, PlayerOut, PlayerRenamed, TokenReplaced
from .game import Game
from .guards import require_player
from .messages import Caller, Decision, Events, Grant
from .names import same_name
from .options import SharedOptions
from .refusals import AlreadyStarted, NameTaken, NotAllowed, TableFull
from .table import Player, Table
from .units import Level, PlayerId, PlayerKind


def require_seats_kind(game: Game, kind: PlayerKind, options: SharedOptions) -> None:
    if why := game.why_not_seat(kind, options):
        raise NotAllowed(why)


def require_room(game: Game, players: int) -> None:
    if players > game.max_players:
        raise TableFull(f"{game.title} seats at most {game.max_players} players.")


def _name_taken(table: Table, name: str, besides: Player | None = None) -> bool:
    return any(same_name(other.name, name) for other in table.players.values() if other is not besides)


def _require_free_name(table: Table, name: str, besides: Player | None = None) -> None:
    if _name_taken(table, name, besides):
        raise NameTaken("Someone at this table has that name. Choose another.")


def _next_id(table: Table) -> PlayerId:
    return PlayerId(f"p{table.players_joined + 1}")


def _token_serial(caller: Caller, previous: int = -1) -> int:
    """From the time, not a count: if the log loses a join, its token must not fit whoever gets that id next."""
    return max(caller.arrived, previous + 1)


def seat(table: Table, game: Game, kind: PlayerKind, name: str | None, level: Level | None, serial: int = 0) -> Events:
    name = name or next(free for n in count(1) if not _name_taken(table, free := f"Bot {n}"))
    yield game.welcome(table, PlayerJoined(_next_id(table), name, kind, level, serial))


def join(table: Table, game: Game, caller: Caller, command: AddPlayer) -> Decision:
    kind: PlayerKind = "bot" if command.bot else "guest" if command.guest else "human"
    require_seats_kind(game, kind, table.options)
    require_room(game, len(table.players) + 1)
    if not is_seating(table, game):
        raise AlreadyStarted("The game has started. Watch without a token, or ask for a rematch.")
    if command.name:
        _require_free_name(table, command.name)
    serial = _token_serial(caller)
    grant = Grant(_next_id(table), serial if kind == "human" else None)
    return Decision(seat(table, game, kind, command.name, command.bot, serial), grant)


def is_seating(table: Table, game: Game) -> bool:
    return table.status == "lobby" or (table.game_on and game.takes_latecomers(table))


def rename(table: Table, game: Game, caller: Caller, command: RenamePlayer) -> Decision:
    player = require_player(table, command.player)
    _require_free_name(table, command.name, besides=player)
    return Decision() if command.name == player.name else Decision([PlayerRenamed(player.id, command.name)])


def leave(table: Table, game: Game, caller: Caller, command: RemovePlayer) -> Decision:
    player = require_player(table, command.player)
    return Decision() if player.left else Decision(_leave(table, game, player))


def _leave(table: Table, game: Game, player: Player) -> Events:
    yield PlayerLeft(player.id)
    if not table.game_on or player.out or not game.why_not_seat("bot", table.options):
        return
    yield PlayerOut(player.id)
    if table.round_in_play:
        yield from game.void(table)
    yield from crown_last_player(table)


def crown_last_player(table: Table) -> Events:
    still_in = table.still_in()
    if len(still_in) <= 1:
        yield GameOver(still_in[0].id if still_in else None)


def replace_token(table: Table, game: Game, caller: Caller, command: ReplaceToken) -> Decision:
    player = require_player(table, command.player)
    if player.kind != "human" or player.left:
        raise NotAllowed("Only a person who joined from a device, and has not left, has a token.")
    serial = _token_serial(caller, player.token_serial)
    return Decision([TokenReplaced(player.id, serial)], Grant(player.id, serial))
