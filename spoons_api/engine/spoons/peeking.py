"""Covered spoons, and looking at them (S13)."""

from collections.abc import Iterator
from functools import partial

from ..game import Deadline
from ..messages import Command, Decision, Events, Json, private, unchanged
from ..refusal import Refusal
from ..table import Player
from .guards import require_seat_in_play
from .state import SpoonsRound, SpoonsTable

LOOK_MS = 2000
REST_MS = 3000


def lookers(round_: SpoonsRound) -> list[str]:
    return [player for player, seat in round_.seats.items() if seat.looking_until is not None]


def covered(table: SpoonsTable, viewer: str | None) -> bool:
    if not table.options["peek"] or not table.round_in_play:
        return False
    seat = table.current.seats.get(viewer or "")
    return seat is None or seat.looking_until is None


def spoons_view(round_: SpoonsRound) -> Json:
    total = len(round_.seats) - 1
    return {"total": total, "left": total - len(round_.holders), "holders": round_.holders[:]}


def _require_peek_table(table: SpoonsTable) -> None:
    if not table.options["peek"]:
        raise Refusal("not_allowed", "The spoons are in plain sight: this table does not use `peek`.")


def peek(table: SpoonsTable, player: Player, command: Command) -> Decision:
    _require_peek_table(table)
    seat = require_seat_in_play(table, player, command)
    if seat.looking_until is not None:
        return unchanged()
    if seat.look_ready_at is not None:
        raise Refusal("peek_not_ready", "You looked less than 3 seconds ago. Wait for `peek_ready`.")
    times = {"look_ms": LOOK_MS, "rest_ms": REST_MS}
    return Decision([private("peek_started", player.id, times, spoons=spoons_view(table.current))])


def unpeek(table: SpoonsTable, player: Player, command: Command) -> Decision:
    _require_peek_table(table)
    if not table.round_in_play or covered(table, player.id):
        return unchanged()
    require_seat_in_play(table, player, command)
    return Decision(_end_look(player.id))


def _end_look(player: str) -> Events:
    yield private("peek_ended", player, {"rest_ms": REST_MS})


def _ready(player: str) -> Events:
    yield private("peek_ready", player)


def deadlines(table: SpoonsTable) -> Iterator[Deadline]:
    if table.options["peek"]:
        for player, seat in table.current.seats.items():
            if seat.looking_until is not None:
                yield seat.looking_until, partial(_end_look, player)
            elif seat.look_ready_at is not None:
                yield seat.look_ready_at, partial(_ready, player)
