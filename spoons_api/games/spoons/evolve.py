"""Applies the events of Spoons to a round and to the score."""

from ...engine.declarations import by_message
from ...engine.events import PlayerLeft
from ...engine.evolve import enter_race
from ...engine.table import Press, Race
from ...engine.units import PlayerId, PlayTime
from . import events
from .state import LatestReport, Seat, SpoonsRound, SpoonsTable, all_letters

REPORTS_REMEMBERED = 64


def _dealt(table: SpoonsTable, event: events.Dealt) -> None:
    order, stock = event.order, event.deal.stock
    seats = {
        player: Seat(
            hand=event.hand[player][:],
            passes_to=None if neighbour == event.dealer else neighbour,
            drew_at=table.clock,
            look_changed_at=table.clock,
        )
        for player, neighbour in zip(order, order[1:] + order[:1], strict=True)
    }
    table.round = SpoonsRound(
        number=event.round, dealer=event.dealer, seats=seats, stock=stock[::-1], stock_at_deal=len(stock)
    )


def _card_drawn(table: SpoonsTable, event: events.CardDrawn) -> None:
    round_ = table.current
    seat = round_.seats[event.player]
    seat.hand.append(round_.stock.pop() if event.place is None else seat.pile.pop(event.place))
    seat.drew_at = table.clock


def _card_passed(table: SpoonsTable, event: events.CardPassed) -> None:
    round_ = table.current
    seat = round_.seats[event.player]
    seat.hand.remove(event.card)
    seat.passed.append(event.card)
    seat.passes += 1
    table.players[event.player].paced_at = event.at
    (round_.seats[event.to].pile if event.to else round_.trash).append(event.card)


def _stock_recycled(table: SpoonsTable, event: events.StockRecycled) -> None:
    round_ = table.current
    round_.stock, round_.trash = event.cards[:], []
    round_.recycled += len(round_.stock)
    for seat in round_.seats.values():
        seat.passed = []


def _grab_queued(table: SpoonsTable, event: events.GrabQueued) -> None:
    enter_race(table, event)


def _spoon_taken(table: SpoonsTable, event: events.SpoonTaken) -> None:
    round_ = table.current
    if round_.race is None:
        round_.race = Race(table.clock, [Press(event.player, 0, table.clock)])
    press = round_.race.press_of(event.player)
    assert press is not None
    press.won = True
    round_.holders.append(event.player)
    round_.race.window_closes_at = None if event.window_ms is None else table.after(event.window_ms)


def _look(table: SpoonsTable, player: PlayerId, until: PlayTime | None, ready_at: PlayTime | None) -> Seat:
    seat = table.current.seats[player]
    seat.looking_until, seat.look_ready_at, seat.look_changed_at = until, ready_at, table.clock
    return seat


def _peek_started(table: SpoonsTable, event: events.PeekStarted) -> None:
    _look(table, event.player, table.after(event.look_ms), table.after(event.look_ms + event.rest_ms)).looks += 1


def _peek_ended(table: SpoonsTable, event: events.PeekEnded) -> None:
    _look(table, event.player, None, table.after(event.rest_ms))


def _peek_ready(table: SpoonsTable, event: events.PeekReady) -> None:
    _look(table, event.player, None, None)


def _ended(table: SpoonsTable, event: events.Ended) -> None:
    round_, score, result = table.current, table.score, event.result
    if event.reported:
        in_before = [player.id for player in table.still_in()]
        score.report = LatestReport(
            round_.number, round_.dealer, result, list(round_.seats), all_letters(table), in_before
        )
    if event.next_round_ms is None:
        score.reported[round_.number] = result.loser, result.reason
        score.reported.pop(round_.number - REPORTS_REMEMBERED, None)
    for seat in round_.seats.values():
        seat.looking_until = seat.look_ready_at = None
    score.letters |= event.score.letters


def _corrected(table: SpoonsTable, event: events.Corrected) -> None:
    score = table.score
    assert score.report is not None
    score.report.result = event.result
    score.reported[event.round] = event.result.loser, event.result.reason
    score.letters |= event.letters


def _joined(table: SpoonsTable, event: events.Joined) -> None:
    if event.letters:
        table.score.letters[event.player] = event.letters
    if table.score.report:
        table.score.report.comings_and_goings.append(("joined", event.player))


def _left(table: SpoonsTable, event: PlayerLeft) -> None:
    if table.score.report:
        table.score.report.comings_and_goings.append(("left", event.player))


EVOLVERS = by_message(
    *(_joined, _left, _dealt, _card_drawn, _card_passed, _stock_recycled, _spoon_taken, _grab_queued),
    *(_peek_started, _peek_ended, _peek_ready, _ended, _corrected),
)
