"""The slap, the claim and the end of the game (X6 to X9)."""

from .. import race
from ..messages import Command, Decision, Event, Events, unchanged
from ..table import Player
from .state import SpitTable


def slap(table: SpitTable, player: Player, command: Command) -> Decision:
    if race.names_another_round(table, command) or not table.round_in_play:
        return unchanged("late")
    if race.standing(table.current.race, player.id):
        return unchanged("queued")
    race.require_steady(player)
    if table.current.race is None:
        return Decision(race.fumble(player), "fumbled")
    return Decision(race.queue_press(table, player, command, "slap_queued"), "queued")


def _opponent(table: SpitTable, player: str) -> str:
    return next(other for other in table.current.sides if other != player)


def award(table: SpitTable) -> Events:
    round_ = table.current
    assert round_.race is not None
    quicker = round_.race.waiting()[0].player
    slower = _opponent(table, quicker)
    # The sort is stable, so between equal piles the quicker player gets their own.
    smaller, larger = sorted((round_.sides[quicker].centre, round_.sides[slower].centre), key=len)
    held = {quicker: round_.sides[quicker].leftovers() + smaller, slower: round_.sides[slower].leftovers() + larger}
    yield _ended(table, "slap", held, quicker)

    leader, trailer = sorted(held, key=lambda player: len(held[player]))
    limit = table.options["max_rounds"]
    time_up = limit is not None and round_.number - table.first_round + 1 >= limit
    if not held[leader] or (time_up and len(held[leader]) < len(held[trailer])):
        yield Event("game_over", {"winner": leader})


def win_outright(table: SpitTable, winner: str) -> Events:
    cards = [card for side in table.current.sides.values() for card in side.dealt]
    yield _ended(table, "outright", {winner: [], _opponent(table, winner): cards})
    yield Event("game_over", {"winner": winner})


def void(table: SpitTable) -> Events:
    yield _ended(table, "void", {player: side.dealt[:] for player, side in table.current.sides.items()})


def _ended(table: SpitTable, reason: str, held: dict[str, list[str]], claimed_by: str | None = None) -> Event:
    round_ = table.current
    presses = round_.race.in_stamp_order() if round_.race else []
    result = {
        "reason": reason,
        "cleared": round_.cleared(),
        "claimed_by": claimed_by,
        "slaps": [{"player": press.player, "ms": press.stamp} for press in presses],
        "cards": {player: len(held[player]) for player in round_.sides},
    }
    notes = {"held": held, "score": {}, "next_round_ms": table.options["next_round_ms"]}
    return Event("round_ended", {"round": round_.number, "result": result}, hidden=notes)
