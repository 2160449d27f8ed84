"""How computers play Spoons."""

from collections import Counter

from ..engine.cards import RANK_OF
from ..engine.messages import Json
from ..engine.spoons.options import deck_count
from ..engine.spoons.state import HAND_SIZE
from .players import Senses, Situation

JUMPY_ONE_ROUND_IN = 25


def play(situation: Situation) -> Json:
    if situation.cue != "pass":
        return {"type": situation.cue}
    hand = situation.view["you"]["hand"]
    held = Counter(RANK_OF[card] for card in hand)
    if situation.level == "easy" and max(held.values()) == 3 and _jumps(situation):
        return {"type": "grab"}
    worth = _WORTH[situation.level](held, situation)
    least = min(worth.values())
    return {"type": "pass", "card": situation.chance.choice([card for card in hand if worth[RANK_OF[card]] == least])}


def _jumps(situation: Situation) -> bool:
    spoons = situation.view["round"]["spoons"]
    return (
        spoons is not None
        and not spoons["holders"]
        and not situation.memory["fumbled"]
        and situation.mood.below(JUMPY_ONE_ROUND_IN) == 0
    )


def _best_rank(held: Counter[str], situation: Situation) -> dict[str, float]:
    most = max(held.values())
    kept = situation.chance.choice([rank for rank, count in held.items() if count == most])
    return {rank: rank == kept for rank in held}


def _best_rank_and_pair(held: Counter[str], situation: Situation) -> dict[str, float]:
    return dict(held)


def _reachable_ranks(held: Counter[str], situation: Situation) -> dict[str, float]:
    """A rank of which too many cards have gone by cannot be completed before the trash returns, so it goes first."""
    view = situation.view
    copies = 4 * deck_count(view["options"], len(view["round"]["seats"]))
    gone = Counter(RANK_OF[card] for card in situation.memory["passed"])
    return {rank: count if copies - gone[rank] >= 4 else count / 10 for rank, count in held.items()}


_WORTH = {"easy": _best_rank, "standard": _best_rank_and_pair, "expert": _reachable_ranks}


def _cues(view: Json) -> dict[str, str]:
    you = view["you"]
    wants_spoon = you["four_of_a_kind"] and not you["grab"]
    tempos = {"grab": "notice", "peek": "notice" if wants_spoon else "pace", "draw": "instant"}
    if not (wants_spoon and len(you["hand"]) == HAND_SIZE):
        tempos["pass"] = "pace"
    return {move: tempo for move, tempo in tempos.items() if move in you["can"]}


def _recall(events: list[Json], player: str) -> Json:
    passed: list[str] = []
    for event in events:
        if event["type"] == "stock_recycled":
            passed = []
        elif event["type"] == "card_passed" and event["player"] == player:
            passed.append(event["card"])
    return {"passed": passed, "fumbled": any(event["type"] == "fumbled" for event in events)}


SENSES = Senses(_cues, _recall)
