"""Applies the events of Spoons to a round and to the score."""

from msgspec.structs import replace

from ...engine.declare.fields import by_message
from ...engine.declare.units import PlayerId, PlayTime
from ...engine.evolvers.rounds import enter_race
from ...engine.table.events import PlayerLeft, PlayerReturned
from ...engine.table.state import Press, Race
from . import events
from .ledger import last_of
from .state import HANDS_REMEMBERED, ROUNDS_CORRECTABLE, Seat, SpoonsRound, SpoonsScore, SpoonsTable


def _dealt(table: SpoonsTable, event: events.Dealt) -> None:
    order, stock, has_stock = event.order, event.deal.stock, table.options.stock
    seats = {
        player: Seat(
            hand=event.hand[player][:],
            passes_to=None if has_stock and neighbour == event.dealer else neighbour,
            drew_at=table.clock,
            look_changed_at=table.clock,
        )
        for player, neighbour in zip(order, order[1:] + order[:1], strict=True)
    }
    table.round = SpoonsRound(
        number=event.round,
        dealer=event.dealer,
        seats=seats,
        stock=stock[::-1],
        stock_at_deal=len(stock),
        has_stock=has_stock,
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
    for seat in table.current.seats.values():
        seat.looking_until = seat.look_ready_at = None
    table.score.letters |= event.score.letters
    ledger = table.score.ledger
    ledger.enter(event)
    ledger.note_line_up(event.round, list(table.current.seats))
    if len(ledger.lines) > ROUNDS_CORRECTABLE:
        ledger.settle_oldest(len(table.options.word))
    if event.next_round_ms is None:
        _keep_for_corrections(table.score, event)


def _keep_for_corrections(score: SpoonsScore, event: events.Ended) -> None:
    if event.result.hands:
        score.hands[event.round] = event.result.hands
        score.hands.pop(event.round - HANDS_REMEMBERED, None)
    if event.reported:
        score.latest_report, score.since_report = event.round, []
    score.left_after_game = []


def _corrected(table: SpoonsTable, event: events.Corrected) -> None:
    score, round_ = table.score, table.current
    score.ledger.enter(event)
    score.letters |= event.letters
    if event.round != score.latest_report:
        score.since_report = []
    if event.round != round_.number and round_.result and (loser := round_.result.loser):
        round_.result = replace(round_.result, letter=last_of(table.options.word, score.ledger.after()[loser]))


def _letters_set(table: SpoonsTable, event: events.LettersSet) -> None:
    table.score.ledger.enter(event)
    table.score.letters[event.player], table.score.since_report = event.letters, []


def _joined(table: SpoonsTable, event: events.Joined) -> None:
    score = table.score
    if event.letters:
        score.letters[event.player], score.ledger.starts[event.player] = event.letters, len(event.letters)
    if table.options.spoons == "table" and not event.benched:
        score.ledger.note_arrival(event.player, [one.id for one in table.in_game() if not (one.left or one.forfeit)])
        if score.latest_report:
            score.since_report.append(("joined", event.player))


def _left(table: SpoonsTable, event: PlayerLeft) -> None:
    score = table.score
    if table.players[event.player].benched:
        return
    if score.latest_report:
        score.since_report.append(("left", event.player))
    if table.status == "finished":
        score.left_after_game.append(event.player)


def _returned(table: SpoonsTable, event: PlayerReturned) -> None:
    score = table.score
    score.since_report = []
    score.left_after_game = [player for player in score.left_after_game if player != event.player]


EVOLVERS = by_message(
    *(_joined, _left, _dealt, _card_drawn, _card_passed, _stock_recycled, _spoon_taken, _grab_queued),
    *(_peek_started, _peek_ended, _peek_ready, _ended, _corrected, _letters_set, _returned),
)
