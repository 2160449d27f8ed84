"""The rules for grabbing a spoon (rules S6, S7, S12)."""

from ...engine.declare.messages import Connections, Decision, Events, unchanged
from ...engine.declare.refusals import NotAllowed
from ...engine.declare.units import PlayerId
from ...engine.game import Mover
from ...engine.rules import race
from .events import GrabQueued, SpoonTaken
from .guards import require_dealt_in
from .moves import Grab, SpoonsCovered
from .peeking import lookers
from .scoring import end_round
from .state import SpoonsTable


def grab(table: SpoonsTable, mover: Mover, press: Grab) -> Decision:
    options, player = table.options, mover.player
    if options.spoons == "table":
        raise NotAllowed("The spoons are on the real table. The host reports who missed out.")
    if race.names_another_round(table, press):
        return unchanged("late")
    round_ = table.current
    standing = race.standing(round_.race, player.id)
    if round_.result is not None:
        if round_.result.reason == "false_grab" and round_.result.loser == player.id:
            return unchanged("false_grab")
        return unchanged("taken" if standing == "taken" else "late")
    seat = require_dealt_in(round_, player)
    if standing:
        return unchanged(standing)
    race.require_steady(player)
    if options.peek and seat.looking_until is None:
        raise SpoonsCovered("The spoons are covered. `peek` first, then grab while you look.")

    # With `peek`, a grab must not reset the idle timer, or being marked `away` later would reveal the grab (rule S13).
    in_the_open = not options.peek
    if round_.race:
        return Decision(race.queue_press(table, mover, press, GrabQueued, round_.seats), "queued", in_the_open)
    if seat.four_of_a_kind():
        return Decision(_take_spoon(table, player.id), "taken", in_the_open)
    if options.false_grab == "fumble":
        return Decision(race.fumble(player), "fumbled", in_the_open)
    return Decision(end_round(table, player.id, "false_grab"), "false_grab")


def award(table: SpoonsTable, connections: Connections) -> Events:
    round_ = table.current
    assert round_.race is not None
    return _take_spoon(table, round_.race.waiting()[0].player, race.next_window(table, round_.seats, connections))


def _take_spoon(table: SpoonsTable, taker: PlayerId, next_window: int | None = None) -> Events:
    round_ = table.current
    left = round_.spoons_left - 1
    alert = round_.race is None and table.options.alert == "loud"
    taken = SpoonTaken(taker, left, alert, window_ms=next_window if left else None)
    if table.options.peek:
        taken.only = [*lookers(round_)]
        if taker not in taken.only:
            taken.only.append(taker)
            taken.left_for_taker = None
    yield taken
    if not left:
        loser = next(player for player in round_.seats if player not in round_.holders)
        yield from end_round(table, loser, "no_spoon")
