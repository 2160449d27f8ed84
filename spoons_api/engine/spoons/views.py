"""What each viewer knows of a round of Spoons, and may do in it."""

from collections.abc import Collection, Iterator

from ..game import Cue
from ..messages import Event, Json
from ..race import standing
from ..table import Player
from .options import real_spoons
from .peeking import spoons_view
from .state import HAND_SIZE, Seat, SpoonsRound, SpoonsTable, passing_stopped

GLANCE_MS = 150
"""A computer's look at a hand that it has just been dealt or has just taken over."""


def round_view(table: SpoonsTable, covered: bool) -> Json:
    round_ = table.current
    view: Json = {
        "number": round_.number,
        "phase": "over" if round_.result else "scramble" if round_.race and not covered else "passing",
        "dealer": round_.dealer,
        "stock": len(round_.stock),
        "trash": len(round_.trash),
        "seats": {id_: {"cards": len(seat.hand), "waiting": len(seat.pile)} for id_, seat in round_.seats.items()},
        "spoons": None if covered else spoons_view(round_),
        "result": round_.result,
        "next_round_at": table.moment(table.next_round_at),
    }
    if real_spoons(table.options):
        view["correctable_round"] = round_.report and round_.report.round
    return view


def own_view(table: SpoonsTable, player: Player | None) -> Json:
    round_ = table.round
    seat = round_.seats.get(player.id) if round_ and player else None
    if player is None or round_ is None or seat is None:
        return {
            "player": player and player.id,
            "host": player is None,
            "hand": [],
            "four_of_a_kind": None,
            "grab": None,
            "peek": {"until": None, "ready_at": None} if player and table.options["peek"] else None,
            "can": [],
        }
    grab, peek = round_.race and standing(round_.race, player.id), table.options["peek"]
    return {
        "player": player.id,
        "host": False,
        "hand": seat.hand[:],
        "four_of_a_kind": seat.four_of_a_kind,
        "grab": None if round_.result and grab == "queued" else grab,
        "peek": {"until": table.moment(seat.looking_until), "ready_at": table.moment(seat.look_ready_at)}
        if peek
        else None,
        "can": [] if round_.result or table.paused_by == "host" else _can(table, round_, player, seat),
    }


def _can(table: SpoonsTable, round_: SpoonsRound, player: Player, seat: Seat) -> list[str]:
    move, peek = round_.card_move(player.id), table.options["peek"]
    can = [move] if move and not (round_.race and passing_stopped(table)) else []
    if (
        (round_.race or seat.four_of_a_kind)
        and not (round_.race and round_.race.press_of(player.id))
        and player.fumbled_until is None
        and (not peek or seat.looking_until is not None)
        and not real_spoons(table.options)
    ):
        can.append("grab")
    if peek and seat.looking_until is not None:
        can.append("unpeek")
    elif peek and seat.look_ready_at is None:
        can.append("peek")
    return can


def affected(table: SpoonsTable, event: Event) -> Collection[str] | None:
    if event.type == "card_drawn":
        return (event.shown["player"],)
    if event.type == "card_passed" and table.round:
        return event.shown["player"], event.shown["to"] or table.round.dealer
    return None


def owing(table: SpoonsTable) -> Collection[str]:
    round_, options = table.current, table.options
    if real_spoons(options):
        return ()
    if options["peek"]:
        return round_.seats
    race = round_.race
    if race is None:
        return [*filter(round_.card_move, round_.seats)]
    passing = not options["passing_stops"]
    return [player for player in round_.seats if not race.press_of(player) or (passing and round_.card_move(player))]


def cues(table: SpoonsTable, player: Player) -> Iterator[Cue]:
    """Each cue is an entry of this seat's `can`, so a computer acts on nothing that a person lacks."""
    round_ = table.current
    seat = round_.seats.get(player.id)
    if seat is None:
        return
    can = _can(table, round_, player, seat)
    wants_spoon = seat.four_of_a_kind and not standing(round_.race, player.id)
    if "grab" in can:
        seen = round_.race.started_at if round_.race else seat.drew_at
        yield Cue("grab", "notice", max(seen, seat.look_changed_at), seat.looks)
    if "peek" in can:
        since = max(seat.look_changed_at, seat.drew_at) if wants_spoon else seat.look_changed_at
        yield Cue("peek", "notice" if wants_spoon else "pace", since, seat.looks)
    if "draw" in can:
        settling_in = seat.passes == 0 or seat.drew_at <= player.computer_since
        yield Cue("draw", "instant", max(seat.drew_at, player.computer_since) + GLANCE_MS * settling_in)
    # A dealer who passes from four (S11) would break up their own four of a kind.
    if "pass" in can and not (wants_spoon and len(seat.hand) == HAND_SIZE):
        yield Cue("pass", "pace", seat.drew_at, seat.passes)
