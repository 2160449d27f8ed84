"""What each viewer knows of a round of Spit, and may do in it. Only top cards are ever shown."""

from collections.abc import Collection, Iterator

from ..game import Cue
from ..messages import Json
from ..race import standing
from ..table import Player
from .state import SpitTable, plays


def _pile(cards: list[str]) -> Json:
    return {"top": cards[-1] if cards else None, "count": len(cards)}


def round_view(table: SpitTable, covered: bool) -> Json:
    round_ = table.current
    return {
        "number": round_.number,
        "phase": "over" if round_.result else "slap" if round_.race else "playing",
        "spit_at": table.moment(round_.spit_at),
        "seats": {
            player: {"slots": [_pile(pile) for pile in side.slots], "spit": len(side.spit)}
            for player, side in round_.sides.items()
        },
        "centre": {player: _pile(side.centre) for player, side in round_.sides.items()},
        "result": round_.result,
        "next_round_at": table.moment(table.next_round_at),
    }


def own_view(table: SpitTable, player: Player | None) -> Json:
    you: Json = {
        "player": player and player.id,
        "host": player is None,
        "hand": [],
        "four_of_a_kind": None,
        "grab": None,
        "peek": None,
        "can": [],
        "plays": [],
        "slides": [],
    }
    if player is None or not table.round_in_play:
        return you
    round_ = table.current
    you["grab"] = standing(round_.race, player.id)
    if table.paused_by == "host":
        return you
    if round_.race:
        you["can"] = ["slap"] if _can_slap(table, player) else []
        return you
    slots = list(enumerate(round_.sides[player.id].slots, 1))
    you["plays"] = [{"slot": slot, "centre": owner} for slot, owner in plays(table, player.id)]
    you["slides"] = [
        {"from": source, "to": target} for source, pile in slots if pile for target, gap in slots if not gap
    ]
    you["can"] = [move for move in ("play", "slide") if you[move + "s"]]
    return you


def _can_slap(table: SpitTable, player: Player) -> bool:
    return player.fumbled_until is None and not standing(table.current.race, player.id)


def owing(table: SpitTable) -> Collection[str]:
    round_ = table.current
    if round_.race:
        return [player for player in round_.sides if not round_.race.press_of(player)]
    return [player for player, side in round_.sides.items() if side.can_uncover() or plays(table, player)]


def cues(table: SpitTable, player: Player) -> Iterator[Cue]:
    round_ = table.current
    if round_.race:
        if _can_slap(table, player):
            yield Cue("slap", "notice", round_.race.started_at)
    elif player.owing_since is not None:
        yield Cue("play", "pace", player.owing_since, round_.sides[player.id].moves)
