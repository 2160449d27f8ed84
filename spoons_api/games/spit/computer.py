"""How computers play Spit: what prompts them, and what they choose."""

from collections.abc import Iterator

from ...engine.declare.messages import Move
from ...engine.declare.units import PlayerId
from ...engine.parts.computer import Computer, Cue, Situation, Tempo
from ...engine.table.cards import Card
from ...engine.table.state import Player
from .moves import Play, Slap, Slide
from .options import SpitOptions
from .shapes import LegalSlide, PileView, SpitRoundView, SpitYou
from .state import SpitRound, SpitTable, fits
from .views import can_slap


class SeatedYou(SpitYou):
    player: PlayerId


class SpitComputer(Computer[SpitOptions, SpitRound]):
    def cues(self, table: SpitTable, player: Player) -> Iterator[Cue]:
        round_ = table.current
        if round_.race:
            if can_slap(table, player):
                yield Cue("slap", "notice", round_.race.started_at)
        elif player.owing_since is not None:
            yield Cue("play", "pace", player.owing_since, round_.sides[player.id].moves)

    def cues_in_view(self, round_: SpitRoundView, you: SeatedYou) -> dict[str, Tempo]:
        can = you["can"]
        if "slap" in can:
            return {"slap": "notice"}
        return {"play": "pace"} if "play" in can or ("slide" in can and _uncovering_slides(round_, you)) else {}

    def choose(self, situation: Situation[SpitOptions, SpitRoundView, SeatedYou, None]) -> Move:
        round_, you, chance = situation.round, situation.you, situation.chance
        if situation.cue == "slap":
            return Slap(round=round_["number"])
        if plays := you["plays"]:
            if situation.level == "expert":
                merit = [_merit(_slots(round_, you), option["slot"] - 1, situation.options.wrap) for option in plays]
                plays = [option for option, score in zip(plays, merit, strict=True) if score == max(merit)]
            return Play(**chance.choice(plays), round=round_["number"])
        slide = chance.choice(_uncovering_slides(round_, you))
        return Slide(slide["from"], slide["to"], round=round_["number"])


def _slots(round_: SpitRoundView, you: SeatedYou) -> list[PileView]:
    return round_["seats"][you["player"]]["slots"]


def _uncovering_slides(round_: SpitRoundView, you: SeatedYou) -> list[LegalSlide]:
    """Returns the slides that bring a face-down card nearer to being turned up.

    A card is stacked on its equal only if that slot has fewer face-down cards or, in a tie, is further left. So no card
    slides back and forth.
    """
    slots = dict(enumerate(_slots(round_, you), 1))
    face_down = {slot: max(pile["count"] - pile.get("face_up", 1), 0) for slot, pile in slots.items()}

    def helps(source: int, target: int) -> bool:
        if not slots[target]["count"]:
            return face_down[source] > 0
        return any(face_down.values()) and (face_down[target], target) < (face_down[source], source)

    return [slide for slide in you["slides"] if helps(slide["from"], slide["to"])]


def _merit(slots: list[PileView], index: int, wrap: bool) -> tuple[int, int]:
    """Rates a play by the longest run of plays that it begins, and then by its pile's size. Higher is better."""
    top = slots[index]["top"]
    assert top is not None
    others = [slot["top"] for n, slot in enumerate(slots) if n != index and slot["top"]]
    return _run_length(top, others, wrap), slots[index]["count"]


def _run_length(top: Card, cards: list[Card], wrap: bool) -> int:
    runs = [
        1 + _run_length(card, cards[:n] + cards[n + 1 :], wrap) for n, card in enumerate(cards) if fits(card, top, wrap)
    ]
    return max(runs, default=0)
