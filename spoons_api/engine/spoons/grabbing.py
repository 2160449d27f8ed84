"""Going for the spoons (S6, S7, S12)."""

from .. import race
from ..messages import Command, Decision, Event, Events, unchanged
from ..refusal import Refusal
from ..table import Player
from .guards import require_dealt_in
from .options import real_spoons
from .peeking import lookers
from .scoring import end_round
from .state import SpoonsTable


def grab(table: SpoonsTable, player: Player, command: Command) -> Decision:
    if real_spoons(table.options):
        raise Refusal("not_allowed", "The spoons are on the real table. The host reports who missed out.")
    if race.names_another_round(table, command):
        return unchanged("late")
    round_ = table.current
    standing = race.standing(round_.race, player.id)
    if round_.result is not None:
        if round_.result["reason"] == "false_grab" and round_.result["loser"] == player.id:
            return unchanged("false_grab")
        return unchanged("taken" if standing == "taken" else "late")
    seat = require_dealt_in(round_, player)
    if standing:
        return unchanged(standing)
    race.require_steady(player)
    if table.options["peek"] and seat.looking_until is None:
        raise Refusal("spoons_covered", "The spoons are covered. `peek` first, then grab while you look.")

    # Under Peek, the moment at which a player goes away or comes back must not betray a grab (S13).
    in_the_open = not table.options["peek"]
    if round_.race:
        return Decision(race.queue_press(table, player, command, "grab_queued"), "queued", in_the_open)
    if seat.four_of_a_kind:
        return Decision(_take_spoon(table, player.id), "taken", in_the_open)
    if table.options["false_grab"] == "fumble":
        return Decision(race.fumble(player), "fumbled", in_the_open)
    return Decision(end_round(table, player.id, "false_grab"), "false_grab")


def award(table: SpoonsTable) -> Events:
    assert table.current.race is not None
    return _take_spoon(table, table.current.race.waiting()[0].player)


def _take_spoon(table: SpoonsTable, taker: str) -> Events:
    round_ = table.current
    left = round_.spoons_left - 1
    others_wait = round_.race is not None and len(round_.race.waiting()) > 1
    taken = Event(
        "spoon_taken",
        {"player": taker, "left": left, "alert": round_.race is None and table.options["alert"] == "loud"},
        hidden={"window_ms": race.WINDOW_MS if others_wait and left else None},
    )
    if table.options["peek"]:
        taken.only = lookers(round_)
        if taker not in taken.only:
            taken.only.append(taker)
            taken.own = {taker: {"left": None}}
    yield taken
    if not left:
        loser = next(player for player in round_.seats if player not in round_.holders)
        yield from end_round(table, loser, "no_spoon")
