"""Drawing and passing cards (S2 to S4, S8, S10)."""

from ..messages import Command, Decision, Event, Events
from ..refusal import Refusal
from ..table import Player
from .guards import require_seat_in_play
from .options import real_cards, real_spoons
from .scoring import end_round
from .state import HAND_SIZE, Seat, SpoonsTable, passing_stopped

STALL_LAPS = 3
SHORTEST_LAP = 36


def _require_passing(table: SpoonsTable, player: Player, command: Command) -> Seat:
    if real_cards(table.options):
        raise Refusal("not_allowed", "This table only keeps the score. Play with the real cards.")
    seat = require_seat_in_play(table, player, command)
    if passing_stopped(table):
        raise Refusal("passing_stopped", "A spoon has gone, so passing has stopped. Grab one.")
    return seat


def draw(table: SpoonsTable, player: Player, command: Command) -> Decision:
    seat = _require_passing(table, player, command)
    round_ = table.current
    if len(seat.hand) > HAND_SIZE:
        raise Refusal("hand_full", "You hold five cards. Pass one first.")
    if not round_.has_source(player.id):
        raise Refusal("nothing_to_draw", "No card is waiting for you. Wait until `can` offers `draw`.")
    if player.id == round_.dealer:
        return Decision(_draw_from_stock(table))
    return Decision((_pick_up(table, player.id),))


def _draw_from_stock(table: SpoonsTable) -> Events:
    round_ = table.current
    if not round_.stock:
        if _stalls(table):
            yield from end_round(table, None, "stall")
            return
        stock = table.chance(f"recycle {round_.number} {round_.recycled}").shuffled(round_.trash)
        yield Event("stock_recycled", {"stock": len(stock)}, hidden={"stock": stock})
    dealer = round_.dealer
    yield Event("card_drawn", {"player": dealer, "left": len(round_.stock) - 1}, {dealer: {"card": round_.stock[-1]}})


def _stalls(table: SpoonsTable) -> bool:
    round_ = table.current
    return (
        round_.recycled + len(round_.trash) >= STALL_LAPS * max(SHORTEST_LAP, round_.stock_at_deal)
        and round_.race is None
        and not real_spoons(table.options)
        and not any(seat.four_of_a_kind for seat in round_.seats.values())
    )


def _pick_up(table: SpoonsTable, player: str) -> Event:
    pile = table.current.seats[player].pile
    place = 0 if table.options["pile_order"] == "oldest" else -1
    own = {player: {"card": pile[place]}}
    return Event("card_drawn", {"player": player, "left": len(pile) - 1}, own, {"place": place})


def pass_card(table: SpoonsTable, player: Player, command: Command) -> Decision:
    seat = _require_passing(table, player, command)
    card = command.args["card"]
    if table.current.card_move(player.id) != "pass":
        raise Refusal("draw_first", "You pass only while you hold five cards. Draw first.")
    if card not in seat.hand:
        raise Refusal("card_not_held", f"You do not hold {card}. Pass one of {', '.join(seat.hand)}.")
    return Decision(_pass(table, player.id, seat, card))


def _pass(table: SpoonsTable, player: str, seat: Seat, card: str) -> Events:
    round_, to = table.current, seat.passes_to
    pile = round_.seats[to].pile if to else round_.trash
    yield Event("card_passed", {"player": player, "to": to, "waiting": len(pile) + 1}, {player: {"card": card}})
    if table.options["pickup"] == "auto":
        for taker in (to, player):
            if taker and taker != round_.dealer and round_.card_move(taker) == "draw":
                yield _pick_up(table, taker)
