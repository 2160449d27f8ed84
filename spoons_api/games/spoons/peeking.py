"""The rules of the option `peek`, with which the spoons are covered and players must look to see them (rule S13)."""

from collections.abc import Iterator
from functools import partial

from ...engine.declare.messages import Decision, Events, unchanged
from ...engine.declare.refusals import NotAllowed
from ...engine.declare.units import Host, PlayerId, Viewer
from ...engine.game import Deadline, Mover
from .events import PeekEnded, PeekReady, PeekStarted
from .guards import require_seat_in_play
from .moves import Peek, PeekNotReady, Unpeek
from .shapes import SpoonsView
from .state import SpoonsRound, SpoonsTable

LOOK_MS = 2000
REST_MS = 3000


def lookers(round_: SpoonsRound) -> list[PlayerId]:
    return [player for player, seat in round_.seats.items() if seat.looking_until is not None]


def covered(table: SpoonsTable, viewer: Viewer) -> bool:
    if not table.options.peek or not table.round_in_play:
        return False
    seat = None if viewer is None or isinstance(viewer, Host) else table.current.seats.get(viewer)
    return seat is None or seat.looking_until is None


def spoons_view(round_: SpoonsRound) -> SpoonsView:
    total = len(round_.seats) - 1
    return {"total": total, "left": total - len(round_.holders), "holders": round_.holders[:]}


def _require_peek_table(table: SpoonsTable) -> None:
    if not table.options.peek:
        raise NotAllowed("The spoons are in plain sight: this table does not use `peek`.")


def peek(table: SpoonsTable, mover: Mover, move: Peek) -> Decision:
    _require_peek_table(table)
    seat = require_seat_in_play(table, mover.player, move)
    if seat.looking_until is not None:
        return unchanged()
    if seat.look_ready_at is not None:
        raise PeekNotReady("You looked less than 3 seconds ago. Wait for `peek_ready`.")
    return Decision([PeekStarted(mover.player.id, spoons_view(table.current), LOOK_MS, REST_MS)])


def unpeek(table: SpoonsTable, mover: Mover, move: Unpeek) -> Decision:
    _require_peek_table(table)
    if not table.round_in_play or covered(table, mover.player.id):
        return unchanged()
    require_seat_in_play(table, mover.player, move)
    return Decision(_end_look(mover.player.id))


def _end_look(player: PlayerId) -> Events:
    yield PeekEnded(player, REST_MS)


def _ready(player: PlayerId) -> Events:
    yield PeekReady(player)


def deadlines(table: SpoonsTable) -> Iterator[Deadline]:
    if table.options.peek:
        for player, seat in table.current.seats.items():
            if seat.looking_until is not None:
                yield seat.looking_until, partial(_end_look, player)
            elif seat.look_ready_at is not None:
                yield seat.look_ready_at, partial(_ready, player)
