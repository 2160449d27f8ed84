"""Checks that several commands share. They raise refusals in the order that the API documents."""

from ..declare.messages import Move
from ..declare.refusals import NoSuchPlayer, NotPlaying, Paused, RoundOver, WrongRound
from ..declare.units import PlayerId
from ..table.state import Options_co, Player, Round_co, Score_co, Table


def require_game_on(table: Table) -> None:
    if table.status == "lobby":
        raise NotPlaying("The game has not started. The host starts it with `start`.")
    if table.status == "finished":
        raise NotPlaying("The game is over. The host can ask for a `rematch`.")


def require_not_held(table: Table) -> None:
    """Refuses a move while the host has paused the game.

    Moves are allowed while the game is paused for idleness, since a move is what ends that pause (rule T6).
    """
    if table.paused_by == "host":
        raise Paused("The host has paused the game. Wait for `game_resumed`.")


def require_named_round(table: Table[Options_co, Round_co, Score_co], move: Move) -> Round_co:
    if table.status != "playing":
        require_game_on(table)
        require_not_held(table)
    round_ = table.current
    if move.round is not None and move.round != round_.number:
        raise WrongRound(f"This is round {round_.number}, not round {move.round}. Read the view again.")
    return round_


def round_over() -> RoundOver:
    return RoundOver("This round is over. Wait for `round_dealt`.")


def require_player(table: Table, player_id: PlayerId) -> Player:
    player = table.players.get(player_id)
    if player is None:
        seated = ", ".join(table.players) or "nobody"
        raise NoSuchPlayer(f"No such player sits at this table. It seats {seated}.")
    return player
