"""Builds what each viewer is shown of a round of Spit, and their legal moves. Only top cards are ever shown."""

from ...engine.declare.units import PlayerId
from ...engine.rules.race import standing
from ...engine.table.cards import Card
from ...engine.table.state import Player
from .shapes import PileView, SpitRoundView, SpitSeatView, SpitYou
from .state import Side, SpitTable, plays


def _pile(cards: list[Card], face_up: int = 1) -> PileView:
    view: PileView = {"top": cards[-1] if cards else None, "count": len(cards)}
    if face_up > 1:
        view["face_up"] = face_up
    return view


def _seat(side: Side) -> SpitSeatView:
    slots = [_pile(pile, side.face_up(slot)) for slot, pile in enumerate(side.slots, 1)]
    return {"slots": slots, "spit": len(side.spit)}


def round_view(table: SpitTable, covered: bool) -> SpitRoundView:
    round_ = table.current
    return {
        "number": round_.number,
        "in_game": table.round_in_game,
        "phase": "over" if round_.result else "slap" if round_.race else "playing",
        "spit_at": table.moment_if(round_.spit_at),
        "seats": {player: _seat(side) for player, side in round_.sides.items()},
        "centre": {player: _pile(side.centre) for player, side in round_.sides.items()},
        "result": round_.result,
        "next_round_at": table.moment_if(table.next_round_at),
    }


def cards(table: SpitTable) -> dict[PlayerId, list[Card]]:
    """Returns each player's cards: slots 1 to 5 and then the spit pile, each with its top card last."""
    return {player: side.leftovers() for player, side in table.current.sides.items()}


def own_view(table: SpitTable, player: Player | None) -> SpitYou:
    you: SpitYou = {"grab": None, "can": [], "plays": [], "slides": []}
    if player is None or not table.round_in_play:
        return you
    round_ = table.current
    you["grab"] = standing(round_.race, player.id)
    if table.paused_by == "host":
        return you
    if round_.race:
        you["can"] = ["slap"] if can_slap(table, player) else []
        return you
    slides = round_.sides[player.id].slides(table.options.stack_equal)
    you["plays"] = [{"slot": slot, "centre": owner} for slot, owner in plays(table, player.id)]
    you["slides"] = [{"from": source, "to": target} for source, target in slides]
    you["can"] = ["play"] * bool(you["plays"]) + ["slide"] * bool(you["slides"])
    return you


def can_slap(table: SpitTable, player: Player) -> bool:
    return player.fumbled_until is None and not standing(table.current.race, player.id)


def owes(table: SpitTable, player: PlayerId) -> bool:
    round_ = table.current
    if round_.race:
        return not round_.race.press_of(player)
    return round_.sides[player].can_uncover(table.options.stack_equal) or bool(plays(table, player))
