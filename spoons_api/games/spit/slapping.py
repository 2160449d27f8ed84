"""The rules for ending a round of Spit with a slap, and for winning the game (rules X6 to X9)."""

from ...engine.declare.messages import Connections, Decision, Events, unchanged
from ...engine.declare.units import PlayerId
from ...engine.game import Mover
from ...engine.rules import race
from ...engine.table.cards import Card
from .events import Ended, SlapQueued
from .moves import Slap
from .shapes import Reason, SlapView, SpitResult
from .state import SpitTable


def slap(table: SpitTable, mover: Mover, press: Slap) -> Decision:
    if race.names_another_round(table, press) or not table.round_in_play:
        return unchanged("late")
    if race.standing(table.current.race, mover.player.id):
        return unchanged("queued")
    race.require_steady(mover.player)
    if table.current.race is None:
        return Decision(race.fumble(mover.player), "fumbled")
    return Decision(race.queue_press(table, mover, press, SlapQueued, table.current.sides), "queued")


def _opponent(table: SpitTable, player: PlayerId) -> PlayerId:
    return next(other for other in table.current.sides if other != player)


def award(table: SpitTable, connections: Connections) -> Events:
    round_ = table.current
    assert round_.race is not None
    quicker = round_.race.waiting()[0].player
    slower = _opponent(table, quicker)
    # The sort is stable, so if the piles are equal the quicker player gets their own pile.
    smaller, larger = sorted((round_.sides[quicker].centre, round_.sides[slower].centre), key=len)
    held = {quicker: round_.sides[quicker].leftovers() + smaller, slower: round_.sides[slower].leftovers() + larger}
    yield _ended(table, "slap", held, quicker)


def win_outright(table: SpitTable, winner: PlayerId) -> Events:
    cards = [card for side in table.current.sides.values() for card in side.dealt]
    yield _ended(table, "outright", {winner: [], _opponent(table, winner): cards})


def winners(table: SpitTable) -> list[PlayerId]:
    result, limit = table.current.result, table.options.max_rounds
    if result is None or result.reason == "void":
        return []
    leader, trailer = sorted(result.cards, key=result.cards.__getitem__)
    time_up = limit is not None and table.round_in_game >= limit
    has_won = not result.cards[leader] or (time_up and result.cards[leader] < result.cards[trailer])
    return [leader] if has_won else []


def void(table: SpitTable) -> Events:
    yield _ended(table, "void", {player: side.dealt[:] for player, side in table.current.sides.items()})


def _ended(
    table: SpitTable, reason: Reason, held: dict[PlayerId, list[Card]], claimed_by: PlayerId | None = None
) -> Ended:
    round_ = table.current
    presses = round_.race.in_stamp_order() if round_.race else []
    result = SpitResult(
        reason=reason,
        cleared=round_.cleared(),
        claimed_by=claimed_by,
        slaps=[SlapView(press.player, press.stamp, press.credit) for press in presses],
        cards={player: len(held[player]) for player in round_.sides},
    )
    return Ended(round=round_.number, result=result, next_round_ms=table.options.next_round_ms, held=held)
