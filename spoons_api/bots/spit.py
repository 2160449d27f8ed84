"""How computers play Spit."""

from ..engine.messages import Json
from ..engine.spit.state import fits
from .players import Senses, Situation


def play(situation: Situation) -> Json:
    if situation.cue == "slap":
        return {"type": "slap"}
    view, chance = situation.view, situation.chance
    you = view["you"]
    slots = view["round"]["seats"][you["player"]]["slots"]
    if plays := you["plays"]:
        if situation.level == "expert":
            merit = [_merit(slots, option["slot"] - 1, view["options"]["wrap"]) for option in plays]
            plays = [option for option, score in zip(plays, merit, strict=True) if score == max(merit)]
        return {"type": "play", **chance.choice(plays)}
    return {"type": "slide", **chance.choice(_uncovering_slides(view))}


def _uncovering_slides(view: Json) -> list[Json]:
    slots = view["round"]["seats"][view["you"]["player"]]["slots"]
    return [slide for slide in view["you"]["slides"] if slots[slide["from"] - 1]["count"] > 1]


def _merit(slots: list[Json], index: int, wrap: bool) -> tuple[int, int]:
    """The longest run that a play begins, then how deep a pile it digs into."""
    others = [slot["top"] for n, slot in enumerate(slots) if n != index and slot["top"]]
    return _run_length(slots[index]["top"], others, wrap), slots[index]["count"]


def _run_length(top: str, cards: list[str], wrap: bool) -> int:
    runs = [
        1 + _run_length(card, cards[:n] + cards[n + 1 :], wrap) for n, card in enumerate(cards) if fits(card, top, wrap)
    ]
    return max(runs, default=0)


def _cues(view: Json) -> dict[str, str]:
    can = view["you"]["can"]
    if "slap" in can:
        return {"slap": "notice"}
    return {"play": "pace"} if "play" in can or ("slide" in can and _uncovering_slides(view)) else {}


SENSES = Senses(_cues)
