"""Builds what each viewer is shown of a round of Spoons, including the moves that are open to them."""

from collections.abc import Collection

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from ...engine.rules.race import standing
from ...engine.table.cards import Card
from ...engine.table.shapes import PlayerView
from ...engine.table.state import Player
from .events import CardDrawn, CardPassed
from .peeking import spoons_view
from .shapes import SpoonsPlayer, SpoonsRoundView, SpoonsYou
from .state import Seat, SpoonsTable


def player_view(table: SpoonsTable, shared: PlayerView) -> SpoonsPlayer:
    return {**shared, "letters": table.score.letters.get(shared["id"], "")}


def round_view(table: SpoonsTable, covered: bool) -> SpoonsRoundView:
    round_ = table.current
    view: SpoonsRoundView = {
        "number": round_.number,
        "in_game": table.round_in_game,
        "phase": "over" if round_.result else "scramble" if round_.race and not covered else "passing",
        "dealer": round_.dealer,
        "stock": len(round_.stock),
        "trash": len(round_.trash),
        "seats": {id_: {"cards": len(seat.hand), "waiting": len(seat.pile)} for id_, seat in round_.seats.items()},
        "spoons": None if covered else spoons_view(round_),
        "result": round_.result,
        "next_round_at": table.moment_if(table.next_round_at),
    }
    if table.options.spoons == "table":
        view["correctable_round"] = table.score.latest_report
    return view


def cards(table: SpoonsTable) -> dict[PlayerId, list[Card]]:
    return {player: seat.hand[:] for player, seat in table.current.seats.items()}


def own_view(table: SpoonsTable, player: Player | None) -> SpoonsYou:
    round_, peek = table.round, table.options.peek
    seat = round_.seats.get(player.id) if round_ and player else None
    if player is None or round_ is None or seat is None:
        return {
            "hand": [],
            "four_of_a_kind": None,
            "grab": None,
            "peek": {"until": None, "ready_at": None} if player and peek else None,
            "can": [],
        }
    grab = standing(round_.race, player.id) if round_.race else None
    rank = seat.four_of_a_kind()
    return {
        "hand": seat.hand[:],
        "four_of_a_kind": rank,
        "grab": None if round_.result and grab == "queued" else grab,
        "peek": {"until": table.moment_if(seat.looking_until), "ready_at": table.moment_if(seat.look_ready_at)}
        if peek
        else None,
        "can": [] if round_.result or table.paused_by == "host" else offered_moves(table, player, seat, bool(rank)),
    }


def offered_moves(table: SpoonsTable, player: Player, seat: Seat, has_four: bool) -> list[str]:
    round_, options = table.current, table.options
    race, move = round_.race, round_.card_move(player.id)
    can: list[str] = [move] if move and not (race and options.passing_stops) else []
    if (
        (not race.press_of(player.id) if race else has_four)
        and player.fumbled_until is None
        and (not options.peek or seat.looking_until is not None)
        and options.spoons == "screen"
    ):
        can.append("grab")
    if options.peek and seat.looking_until is not None:
        can.append("unpeek")
    elif options.peek and seat.look_ready_at is None:
        can.append("peek")
    return can


def affected(table: SpoonsTable, event: Event) -> Collection[PlayerId]:
    assert isinstance(event, (CardDrawn, CardPassed))
    if type(event) is CardPassed and event.waiting == 1:  # The receiver gains a move only if the pile was empty.
        return event.player, event.to or table.current.dealer
    return (event.player,)


def owes(table: SpoonsTable, player: PlayerId) -> bool:
    round_, options = table.current, table.options
    if options.spoons == "table" or player not in round_.seats:
        return False
    if options.peek or (round_.race and not round_.race.press_of(player)):
        return True
    return not (round_.race and options.passing_stops) and round_.card_move(player) is not None


def holds_up(table: SpoonsTable, player: PlayerId) -> bool:
    """Whether this player, who has a move to make, is keeping the others waiting (rule T11).

    With `peek`, only a draw or a pass counts. Counting a grab would reveal that a spoon has been taken.
    """
    return not table.options.peek or table.current.card_move(player) is not None
