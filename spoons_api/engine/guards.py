"""Checks that commands share, in the order that the contract gives their error codes."""

from .messages import Command
from .refusal import Refusal
from .table import AnyTable, Player, R, Table


def require_game_on(table: AnyTable) -> None:
    if table.status == "lobby":
        raise Refusal("not_playing", "The game has not started. The host starts it with `start`.")
    if table.status == "finished":
        raise Refusal("not_playing", "The game is over. The host can ask for a `rematch`.")


def require_not_held(table: AnyTable) -> None:
    """An idle pause refuses no move, since a move is what ends it (T6)."""
    if table.paused_by == "host":
        raise Refusal("paused", "The host has paused the game. Wait for `game_resumed`.")


def require_named_round(table: Table[R], command: Command) -> R:
    if table.status != "playing":
        require_game_on(table)
        require_not_held(table)
    round_ = table.current
    named = command.args.get("round")
    if named is not None and named != round_.number:
        raise Refusal("wrong_round", f"This is round {round_.number}, not round {named}. Read the view again.")
    return round_


def round_over() -> Refusal:
    return Refusal("round_over", "This round is over. Wait for `round_dealt`.")


def require_player(table: AnyTable, player_id: str) -> Player:
    player = table.players.get(player_id)
    if player is None:
        seated = ", ".join(table.players) or "nobody"
        raise Refusal("no_such_player", f"No such player sits at this table. It seats {seated}.")
    return player
