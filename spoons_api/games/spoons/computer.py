"""How computers play Spoons: what prompts them, what they remember, and what they choose."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...engine.declare.logged import ShownEvent
from ...engine.declare.messages import Move
from ...engine.declare.units import Level, PlayerId, PlayTime
from ...engine.parts.computer import Computer, Cue, Situation, Tempo
from ...engine.rules.race import standing
from ...engine.table.cards import RANK_OF, Card
from ...engine.table.events import Fumbled
from ...engine.table.state import Player
from .events import CardPassed, StockRecycled
from .moves import Draw, Grab, Pass, Peek
from .options import SpoonsOptions
from .shapes import SpoonsRoundView, SpoonsYou
from .state import HAND_SIZE, SpoonsRound, SpoonsScore, SpoonsTable
from .views import offered_moves

JUMPY_ONE_ROUND_IN = 25
GLANCE_MS = 150
"""How long a computer waits before its first draw, after a deal or after it takes over a person's seat."""


class Memory(NamedTuple):
    passed: list[Card]
    """The cards that the seat has passed on since the trash was last shuffled into the stock."""
    fumbled: bool


SpoonsSituation = Situation[SpoonsOptions, SpoonsRoundView, SpoonsYou, Memory]


class SpoonsComputer(Computer[SpoonsOptions, SpoonsRound, SpoonsScore]):
    def cues(self, table: SpoonsTable, player: Player) -> Iterator[Cue]:
        """Yields the moves that the computer would make now.

        Each is among the moves that the seat's view offers in `can`, so a person could make it too.
        """
        round_ = table.current
        seat = round_.seats.get(player.id)
        if seat is None:
            return
        has_four = seat.four_of_a_kind() is not None
        can = offered_moves(table, player, seat, has_four)
        wants_spoon = has_four and not standing(round_.race, player.id)
        if "grab" in can:
            seen = round_.race.started_at if round_.race else seat.drew_at
            yield Cue("grab", "notice", max(seen, seat.look_changed_at), seat.looks)
        if "peek" in can:
            since = max(seat.look_changed_at, seat.drew_at) if wants_spoon else seat.look_changed_at
            yield Cue("peek", "notice" if wants_spoon else "pace", since, seat.looks)
        if "draw" in can:
            settling_in = seat.passes == 0 or seat.drew_at <= player.computer_since
            yield Cue("draw", "instant", PlayTime(max(seat.drew_at, player.computer_since) + GLANCE_MS * settling_in))
        # With only four cards in hand (rules S11, S16), passing one would break up the four of a kind.
        if "pass" in can and not (wants_spoon and len(seat.hand) == HAND_SIZE):
            yield Cue("pass", "pace", seat.drew_at, seat.passes)

    def cues_in_view(self, round_: SpoonsRoundView, you: SpoonsYou) -> dict[str, Tempo]:
        wants_spoon = you["four_of_a_kind"] and not you["grab"]
        tempos: dict[str, Tempo] = {"grab": "notice", "peek": "notice" if wants_spoon else "pace", "draw": "instant"}
        if not (wants_spoon and len(you["hand"]) == HAND_SIZE):
            tempos["pass"] = "pace"
        return {move: tempo for move, tempo in tempos.items() if move in you["can"]}

    def memory(self, table: SpoonsTable, player: Player) -> Memory:
        round_ = table.current
        return Memory(round_.seats[player.id].passed[:], player.fumbled_in_round == round_.number)

    def recall(self, events: Sequence[ShownEvent], player: PlayerId) -> Memory:
        passed: list[Card] = []
        for event in events:
            if event["type"] == StockRecycled.type:
                passed = []
            elif event["type"] == CardPassed.type and event["player"] == player:
                passed.append(Card(str(event["card"])))
        return Memory(passed, any(event["type"] == Fumbled.type for event in events))

    def choose(self, situation: SpoonsSituation) -> Move:
        number = situation.round["number"]
        if situation.cue == "draw":
            return Draw(round=number)
        if situation.cue == "peek":
            return Peek(round=number)
        hand = situation.you["hand"]
        held = Counter(RANK_OF[card] for card in hand)
        if situation.cue == "grab" or (situation.level == "easy" and max(held.values()) == 3 and _jumps(situation)):
            return Grab(round=number)
        worth = _WORTH[situation.level](held, situation)
        least = min(worth.values())
        return Pass(situation.chance.choice([card for card in hand if worth[RANK_OF[card]] == least]), round=number)


def _jumps(situation: SpoonsSituation) -> bool:
    """Whether an easy computer makes a false grab in this round, as a nervous player sometimes does."""
    spoons = situation.round["spoons"]
    return (
        spoons is not None
        and not spoons["holders"]
        and not situation.memory.fumbled
        and situation.mood.below(JUMPY_ONE_ROUND_IN) == 0
    )


def _best_rank(held: Counter[str], situation: SpoonsSituation) -> dict[str, float]:
    most = max(held.values())
    kept = situation.chance.choice([rank for rank, count in held.items() if count == most])
    return {rank: rank == kept for rank in held}


def _best_rank_and_pair(held: Counter[str], situation: SpoonsSituation) -> dict[str, float]:
    return dict(held)


def _reachable_ranks(held: Counter[str], situation: SpoonsSituation) -> dict[str, float]:
    """Values each rank by its count in the hand, or a tenth of that if the seat has passed on too many to make four."""
    if not situation.options.stock:  # Without a stock, every card that was passed on comes round again.
        return dict(held)
    copies = 4 * situation.options.deck_count(len(situation.round["seats"]))
    gone = Counter(RANK_OF[card] for card in situation.memory.passed)
    return {rank: count if copies - gone[rank] >= 4 else count / 10 for rank, count in held.items()}


_WORTH: Mapping[Level, Callable[[Counter[str], SpoonsSituation], dict[str, float]]] = {
    "easy": _best_rank,
    "standard": _best_rank_and_pair,
    "expert": _reachable_ranks,
}
