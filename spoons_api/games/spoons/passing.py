"""The rules for drawing and passing cards (rules S2 to S4, S8, S10)."""

from ...engine.declare.messages import Decision, Events, Move
from ...engine.declare.refusals import CardNotHeld, NotAllowed
from ...engine.declare.units import PlayerId
from ...engine.game import Mover
from ...engine.table.cards import Card
from ...engine.table.state import Player
from .events import CardDrawn, CardPassed, StockRecycled
from .exchanging import pass_face_down
from .guards import require_seat_in_play
from .moves import AlreadyPassed, Draw, DrawFirst, HandFull, NothingToDraw, Pass, PassingStopped
from .scoring import end_round
from .state import HAND_SIZE, Seat, SpoonsTable, may_stall, passing_stopped

STALL_LAPS = 3
SHORTEST_LAP = 36


def _require_passing(table: SpoonsTable, player: Player, move: Move) -> Seat:
    if table.options.cards == "table":
        raise NotAllowed("This table only keeps the score. Play with the real cards.")
    seat = require_seat_in_play(table, player, move)
    if passing_stopped(table):
        raise PassingStopped("A spoon has gone, so passing has stopped. Grab one.")
    return seat


def draw(table: SpoonsTable, mover: Mover, move: Draw) -> Decision:
    if not table.options.stock:
        raise NotAllowed("This table has no stock, so nobody draws. Pass a card, and yours comes when all have.")
    seat = _require_passing(table, mover.player, move)
    round_, player = table.current, mover.player.id
    if len(seat.hand) > HAND_SIZE:
        raise HandFull("You hold five cards. Pass one first.")
    if not round_.has_source(player):
        raise NothingToDraw("No card is waiting for you. Wait until `can` offers `draw`.")
    if player == round_.dealer:
        return Decision(_draw_from_stock(table))
    return Decision((_pick_up(table, player),))


def _draw_from_stock(table: SpoonsTable) -> Events:
    round_ = table.current
    if not round_.stock:
        if _stalls(table):
            yield from end_round(table, None, "stall")
            return
        stock = table.chance(f"recycle {round_.number} {round_.recycled}").shuffled(round_.trash)
        yield StockRecycled(len(stock), stock)
    yield CardDrawn(round_.dealer, len(round_.stock) - 1, round_.stock[-1])


def _stalls(table: SpoonsTable) -> bool:
    round_ = table.current
    has_gone_round = round_.recycled + len(round_.trash) >= STALL_LAPS * max(SHORTEST_LAP, round_.stock_at_deal)
    return has_gone_round and may_stall(table)


def _pick_up(table: SpoonsTable, player: PlayerId) -> CardDrawn:
    pile = table.current.seats[player].pile
    place = 0 if table.options.pile_order == "oldest" else -1
    return CardDrawn(player, len(pile) - 1, pile[place], place)


def pass_card(table: SpoonsTable, mover: Mover, move: Pass) -> Decision:
    seat, player = _require_passing(table, mover.player, move), mover.player.id
    if table.current.card_move(player) != "pass":
        if not table.options.stock:
            raise AlreadyPassed("You have passed a card. Wait until everyone has.")
        raise DrawFirst("You pass only while you hold five cards. Draw first.")
    if move.card not in seat.hand:
        raise CardNotHeld(f"You do not hold {move.card}. Pass one of {', '.join(seat.hand)}.")
    if not table.options.stock:
        return Decision(pass_face_down(table, player, move.card))
    return Decision(_pass(table, player, seat, move.card))


def _pass(table: SpoonsTable, player: PlayerId, seat: Seat, card: Card) -> Events:
    round_, to = table.current, seat.passes_to
    pile = round_.seats[to].pile if to else round_.trash
    yield CardPassed(player, to, len(pile) + 1, card)
    if table.options.pickup == "auto":
        for taker in (to, player):
            if taker and taker != round_.dealer and round_.card_move(taker) == "draw":
                yield _pick_up(table, taker)
