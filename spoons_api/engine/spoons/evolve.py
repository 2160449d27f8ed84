"""Applies the events of Spoons to a round."""

from collections.abc import Callable

from ..cards import four_of_a_kind
from ..messages import Event
from ..race import press_queued
from ..table import Press, Race
from .reports import gist
from .state import Report, Seat, SpoonsRound, SpoonsTable

REPORTS_REMEMBERED = 64


def _round_dealt(table: SpoonsTable, event: Event) -> None:
    deal = event.note("deal")
    order = event.note("order")
    seats = {}
    for player, neighbour in zip(order, order[1:] + order[:1], strict=True):
        hand = deal["hands"].get(player, [])
        seats[player] = Seat(
            hand=hand[:],
            four_of_a_kind=four_of_a_kind(hand),
            passes_to=None if neighbour == deal["dealer"] else neighbour,
            drew_at=table.clock,
            look_changed_at=table.clock,
        )
    previous = table.round
    table.round = SpoonsRound(
        number=event.shown["round"],
        dealer=deal["dealer"],
        seats=seats,
        stock=deal["stock"][::-1],
        stock_at_deal=len(deal["stock"]),
        report=previous.report if previous else None,
        reported=previous.reported if previous else {},
    )


def _card_drawn(table: SpoonsTable, event: Event) -> None:
    round_, player = table.current, event.shown["player"]
    seat = round_.seats[player]
    seat.hand.append(round_.stock.pop() if player == round_.dealer else seat.pile.pop(event.note("place")))
    seat.four_of_a_kind = four_of_a_kind(seat.hand)
    seat.drew_at = table.clock


def _card_passed(table: SpoonsTable, event: Event) -> None:
    assert event.own is not None
    round_, player, to = table.current, event.shown["player"], event.shown["to"]
    seat, card = round_.seats[player], event.own[player]["card"]
    seat.hand.remove(card)
    if seat.four_of_a_kind:
        seat.four_of_a_kind = four_of_a_kind(seat.hand)
    seat.passed.append(card)
    seat.passes += 1
    (round_.seats[to].pile if to else round_.trash).append(card)


def _stock_recycled(table: SpoonsTable, event: Event) -> None:
    round_ = table.current
    round_.stock, round_.trash = event.note("stock")[:], []
    round_.recycled += len(round_.stock)
    for seat in round_.seats.values():
        seat.passed = []


def _spoon_taken(table: SpoonsTable, event: Event) -> None:
    round_, player = table.current, event.shown["player"]
    if round_.race is None:
        round_.race = Race(table.clock, [Press(player, 0, table.clock)])
    press = round_.race.press_of(player)
    assert press is not None
    press.won = True
    round_.holders.append(player)
    window_ms = event.note("window_ms")
    round_.race.window_closes_at = None if window_ms is None else table.clock + window_ms


def _look(table: SpoonsTable, event: Event, until: int | None, ready_at: int | None) -> Seat:
    seat = table.current.seats[event.shown["player"]]
    seat.looking_until, seat.look_ready_at, seat.look_changed_at = until, ready_at, table.clock
    return seat


def _peek_started(table: SpoonsTable, event: Event) -> None:
    until = table.clock + event.note("look_ms")
    _look(table, event, until, until + event.note("rest_ms")).looks += 1


def _peek_ended(table: SpoonsTable, event: Event) -> None:
    _look(table, event, None, table.clock + event.note("rest_ms"))


def _peek_ready(table: SpoonsTable, event: Event) -> None:
    _look(table, event, None, None)


def _set_letters(table: SpoonsTable, letters: dict[str, str]) -> None:
    for player, spelt in letters.items():
        table.players[player].letters = spelt


def _round_ended(table: SpoonsTable, event: Event) -> None:
    round_, result = table.current, event.shown["result"]
    if event.note("reported"):
        before = {player.id: player.letters for player in table.players.values()}
        in_before = [player.id for player in table.still_in()]
        round_.report = Report(round_.number, round_.dealer, result, list(round_.seats), before, in_before)
    if event.note("next_round_ms") is None:
        round_.reported[round_.number] = gist(result)
        round_.reported.pop(round_.number - REPORTS_REMEMBERED, None)
    for seat in round_.seats.values():
        seat.looking_until = seat.look_ready_at = None
    _set_letters(table, event.note("score")["letters"])


def _result_corrected(table: SpoonsTable, event: Event) -> None:
    round_ = table.current
    assert round_.report is not None
    round_.report.result = event.shown["result"]
    round_.reported[round_.report.round] = gist(round_.report.result)
    _set_letters(table, event.note("letters"))


def _came_or_went(table: SpoonsTable, event: Event) -> None:
    if table.round and table.round.report:
        table.round.report.comings_and_goings.append((event.type, event.shown["player"]))


EVOLVERS: dict[str, Callable[[SpoonsTable, Event], None]] = {
    "round_dealt": _round_dealt,
    "card_drawn": _card_drawn,
    "card_passed": _card_passed,
    "stock_recycled": _stock_recycled,
    "grab_queued": press_queued,
    "spoon_taken": _spoon_taken,
    "peek_started": _peek_started,
    "peek_ended": _peek_ended,
    "peek_ready": _peek_ready,
    "round_ended": _round_ended,
    "result_corrected": _result_corrected,
    "player_joined": _came_or_went,
    "player_left": _came_or_went,
}
