"""Checks that the moves of Spoons share."""

from ..guards import require_named_round, round_over
from ..messages import Command
from ..refusal import Refusal
from ..table import Player
from .state import Seat, SpoonsRound, SpoonsTable


def require_dealt_in(round_: SpoonsRound, player: Player) -> Seat:
    if player.id in round_.seats:
        return round_.seats[player.id]
    why = "You are out of this game, and can watch." if player.out else "You are dealt in from the next round."
    raise Refusal("player_out", why)


def require_seat_in_play(table: SpoonsTable, player: Player, command: Command) -> Seat:
    round_ = require_named_round(table, command)
    if player.out:
        raise Refusal("player_out", "You are out of this game, and can watch.")
    seat = require_dealt_in(round_, player)
    if round_.result is not None:
        raise round_over()
    return seat
