"""Joining, leaving and the order of the seats (T1, T8)."""

import unicodedata
from itertools import count

from .game import AnyGame
from .guards import require_player
from .messages import Command, Decision, Event, Events
from .refusal import Refusal
from .table import AnyTable, Player


def require_seats_kind(game: AnyGame, kind: str, options: dict[str, object]) -> None:
    if game.seats(kind, options):
        return
    if kind == "guest":
        raise Refusal("not_allowed", "Guests have no device, so they need a Spoons table with `cards: table`.")
    raise Refusal("not_allowed", "Computer players cannot reach real spoons. Remove them, or use `spoons: screen`.")


def require_room(game: AnyGame, players: int) -> None:
    if players > game.max_players:
        raise Refusal("table_full", f"{game.name.title()} seats at most {game.max_players} players.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def _name_taken(table: AnyTable, name: str, besides: Player | None = None) -> bool:
    return any(_folded(other.name) == _folded(name) for other in table.players.values() if other is not besides)


def _require_free_name(table: AnyTable, name: str, besides: Player | None = None) -> None:
    if _name_taken(table, name, besides):
        raise Refusal("name_taken", "Someone at this table has that name. Choose another.")


def _next_id(table: AnyTable) -> str:
    return f"p{table.players_joined + 1}"


def _token_serial(command: Command, previous: int = -1) -> int:
    """From the time, not a count: if the log loses a join, its token must not fit whoever gets that id next."""
    return max(command.arrived, previous + 1)


def seat(table: AnyTable, kind: str, name: str | None, level: str | None, letters: str = "", serial: int = 0) -> Events:
    name = name or next(free for n in count(1) if not _name_taken(table, free := f"Bot {n}"))
    details = {"kind": kind, "level": level, "letters": letters, "token_serial": serial}
    yield Event("player_joined", {"player": _next_id(table), "name": name}, hidden=details)


def join(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    name, level = command.args.get("name"), command.args.get("bot")
    kind = "bot" if level else "guest" if command.args.get("guest") else "human"
    require_seats_kind(game, kind, table.options)
    require_room(game, len(table.players) + 1)
    letters = "" if table.status == "lobby" else game.late_letters(table) if table.game_on else None
    if letters is None:
        raise Refusal("already_started", "The game has started. Watch without a token, or ask for a rematch.")
    if name:
        _require_free_name(table, name)
    serial = _token_serial(command)
    seated = {"player": _next_id(table), "token_serial": serial if kind == "human" else None}
    return Decision(seat(table, kind, name, level, letters, serial), seated)


def rename(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    player, name = require_player(table, command.args["player"]), command.args["name"]
    _require_free_name(table, name, besides=player)
    if name == player.name:
        return Decision()
    return Decision([Event("player_renamed", {"player": player.id, "name": name})])


def leave(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    player = require_player(table, command.args["player"])
    return Decision() if player.left else Decision(_leave(table, game, player))


def _leave(table: AnyTable, game: AnyGame, player: Player) -> Events:
    yield Event("player_left", {"player": player.id})
    if not table.game_on or player.out or game.seats("bot", table.options):
        return
    yield Event("player_out", {"player": player.id})
    if table.round_in_play:
        yield from game.void(table)
    yield from crown_last_player(table)


def crown_last_player(table: AnyTable) -> Events:
    still_in = table.still_in()
    if len(still_in) <= 1:
        yield Event("game_over", {"winner": still_in[0].id if still_in else None})


def replace_token(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    player = require_player(table, command.args["player"])
    if player.kind != "human" or player.left:
        raise Refusal("not_allowed", "Only a person who joined from a device, and has not left, has a token.")
    serial = _token_serial(command, player.token_serial)
    replaced = Event("token_replaced", {"player": player.id}, hidden={"token_serial": serial})
    return Decision([replaced], {"player": player.id, "token_serial": serial})
