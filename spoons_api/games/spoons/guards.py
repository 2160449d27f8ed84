"""Checks that the moves of Spoons share."""

from ...engine.declare.messages import Move
from ...engine.declare.refusals import NotAllowed, PlayerOut
from ...engine.rules.guards import require_named_round, round_over
from ...engine.table.state import Player
from .state import Seat, SpoonsRound, SpoonsTable

_OUT = "You are out of this game, and can watch."


def require_real_spoons(table: SpoonsTable) -> None:
    if table.options.spoons != "table":
        raise NotAllowed("The spoons are on screen, so the service decides each round.")


def require_dealt_in(round_: SpoonsRound, player: Player) -> Seat:
    if player.id in round_.seats:
        return round_.seats[player.id]
    raise PlayerOut(_OUT if player.out else "You are dealt in from the next round.")


def require_seat_in_play(table: SpoonsTable, player: Player, move: Move) -> Seat:
    round_ = require_named_round(table, move)
    if player.out:
        raise PlayerOut(_OUT)
    seat = require_dealt_in(round_, player)
    if round_.result is not None:
        raise round_over()
    return seat
