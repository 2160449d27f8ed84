"""Playing, sliding and spitting cards (X2 to X6)."""

from collections.abc import Iterator
from functools import partial

from ..game import Deadline
from ..guards import require_named_round, round_over
from ..messages import Command, Decision, Event, Events
from ..refusal import Refusal, invalid
from ..table import Player
from .slapping import win_outright
from .state import Side, SpitTable, fits, plays


def _require_side_in_play(table: SpitTable, player: Player, command: Command) -> Side:
    round_ = require_named_round(table, command)
    if round_.result is not None:
        raise round_over()
    if round_.race is not None:
        raise Refusal("round_over", "The cards are played out. Slap.")
    return round_.sides[player.id]


def _slot_empty(slot: int) -> Refusal:
    return Refusal("slot_empty", f"Your slot {slot} is empty. Choose from the view's `plays` and `slides`.")


def _beneath(pile: list[str]) -> str | None:
    return pile[-2] if len(pile) > 1 else None


def play(table: SpitTable, player: Player, command: Command) -> Decision:
    slot, owner, guard = command.args["slot"], command.args["centre"], command.args.get("card")
    if owner not in table.players:
        raise invalid("centre", f"Name a centre pile by its player: {' or '.join(table.players)}.")
    pile = _require_side_in_play(table, player, command).slots[slot - 1]
    if guard and pile[-1:] != [guard]:
        raise Refusal("card_not_held", f"{guard} is not on top of your slot {slot}. Read the view again.")
    if not pile:
        raise _slot_empty(slot)
    centre = table.current.sides[owner].centre
    if not centre:
        raise Refusal("does_not_fit", "Nothing can be played on an empty centre pile. Wait for the spit.")
    if not fits(pile[-1], centre[-1], table.options["wrap"]):
        raise Refusal("does_not_fit", f"{pile[-1]} does not go on {centre[-1]}. Choose from the view's `plays`.")
    played = {"player": player.id, "slot": slot, "centre": owner, "card": pile[-1], "uncovered": _beneath(pile)}
    return Decision(_and_after(table, Event("card_played", played)))


def slide(table: SpitTable, player: Player, command: Command) -> Decision:
    source, target = command.args["from"], command.args["to"]
    slots = _require_side_in_play(table, player, command).slots
    pile = slots[source - 1]
    if not pile:
        raise _slot_empty(source)
    if slots[target - 1]:
        raise Refusal("slot_taken", f"Your slot {target} has cards in it. A card slides only into an empty slot.")
    slid = {"player": player.id, "from": source, "to": target, "card": pile[-1], "uncovered": _beneath(pile)}
    return Decision(_and_after(table, Event("card_slid", slid)))


def _and_after(table: SpitTable, event: Event) -> Events:
    yield event
    yield from after_change(table)


def after_change(table: SpitTable) -> Events:
    """Ends the round, calls a spit or calls one off, as the cards now lie."""
    round_ = table.current
    sides = round_.sides
    if cleared := round_.cleared():
        yield from [Event("slap_opened", {})] if sides[cleared].dealt_spit else win_outright(table, cleared)
    elif any(plays(table, player) for player in sides):
        if round_.spit_at is not None:
            yield Event("spit_called_off", {})
    elif any(side.spit for side in sides.values()):
        if round_.spit_at is None:
            yield Event("spit_called", {"spit_at": table.time + table.options["spit_ms"]})
    elif not any(side.can_uncover() for side in sides.values()):
        yield Event("slap_opened", {})


def _spit(table: SpitTable) -> Events:
    cards = {player: side.spit[-1] for player, side in table.current.sides.items() if side.spit}
    return _and_after(table, Event("cards_spat", {"cards": cards}))


def deadlines(table: SpitTable) -> Iterator[Deadline]:
    if table.current.spit_at is not None:
        yield table.current.spit_at, partial(_spit, table)
