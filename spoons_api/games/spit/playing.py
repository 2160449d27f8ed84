"""The rules for playing, sliding and spitting cards (rules X2 to X6, X10)."""

from collections.abc import Iterator
from functools import partial

from ...engine.declare.messages import Decision, Event, Events, Move
from ...engine.declare.refusals import CardNotHeld, RoundOver, invalid
from ...engine.declare.units import Moment
from ...engine.game import Deadline, Mover
from ...engine.rules.guards import require_named_round, round_over
from ...engine.table.cards import Card
from .events import CardPlayed, CardSlid, CardsSpat, SlapOpened, SpitCalled, SpitCalledOff
from .moves import DoesNotFit, Play, Slide, SlotEmpty, SlotTaken
from .slapping import win_outright
from .state import Side, SpitTable, fits, plays


def _require_side_in_play(table: SpitTable, mover: Mover, move: Move) -> Side:
    round_ = require_named_round(table, move)
    if round_.result is not None:
        raise round_over()
    if round_.race is not None:
        raise RoundOver("The cards are played out. Slap.")
    return round_.sides[mover.player.id]


def _slot_empty(slot: int) -> SlotEmpty:
    return SlotEmpty(f"Your slot {slot} is empty. Choose from the view's `plays` and `slides`.")


def _beneath(pile: list[Card]) -> Card | None:
    return pile[-2] if len(pile) > 1 else None


def play(table: SpitTable, mover: Mover, move: Play) -> Decision:
    centres = [player.id for player in table.in_game()]
    if move.centre not in centres:
        raise invalid("centre", f"Name a centre pile by its player: {' or '.join(centres)}.")
    pile = _require_side_in_play(table, mover, move).slots[move.slot - 1]
    if move.card and pile[-1:] != [move.card]:
        raise CardNotHeld(f"{move.card} is not on top of your slot {move.slot}. Read the view again.")
    if not pile:
        raise _slot_empty(move.slot)
    centre = table.current.sides[move.centre].centre
    if not centre:
        raise DoesNotFit("Nothing can be played on an empty centre pile. Wait for the spit.")
    if not fits(pile[-1], centre[-1], table.options.wrap):
        raise DoesNotFit(f"{pile[-1]} does not go on {centre[-1]}. Choose from the view's `plays`.")
    return Decision(_and_after(table, CardPlayed(mover.player.id, move.slot, move.centre, pile[-1], _beneath(pile))))


def slide(table: SpitTable, mover: Mover, move: Slide) -> Decision:
    side, stack_equal = _require_side_in_play(table, mover, move), table.options.stack_equal
    pile = side.slots[move.source - 1]
    if not pile:
        raise _slot_empty(move.source)
    if (move.source, move.to) not in side.slides(stack_equal):
        where = "into an empty slot, or onto another card of its rank" if stack_equal else "into an empty slot"
        raise SlotTaken(f"Your slot {move.to} has cards in it. A card slides only {where}.")
    unstacks = side.face_up(move.source) > 1
    slid = CardSlid(mover.player.id, move.source, move.to, pile[-1], _beneath(pile), unstacks)
    return Decision(_and_after(table, slid))


def _and_after(table: SpitTable, event: Event) -> Events:
    yield event
    yield from after_change(table)


def after_change(table: SpitTable) -> Events:
    """Yields any event that is due after cards move: the slap race, an outright win, or a spit called or called off."""
    round_ = table.current
    sides = round_.sides
    if cleared := round_.cleared():
        yield from [SlapOpened()] if sides[cleared].dealt_spit else win_outright(table, cleared)
    elif any(plays(table, player) for player in sides):
        if round_.spit_at is not None:
            yield SpitCalledOff()
    elif any(side.spit for side in sides.values()):
        if round_.spit_at is None:
            yield SpitCalled(Moment(table.time + table.options.spit_ms))
    elif not any(side.can_uncover(table.options.stack_equal) for side in sides.values()):
        yield SlapOpened()


def _spit(table: SpitTable) -> Events:
    cards = {player: side.spit[-1] for player, side in table.current.sides.items() if side.spit}
    return _and_after(table, CardsSpat(cards))


def deadlines(table: SpitTable) -> Iterator[Deadline]:
    if table.current.spit_at is not None:
        yield table.current.spit_at, partial(_spit, table)
