"""A small game that the service has never heard of. Everyone draws one card, and the highest wins."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict

from spoons_api.engine.declare.fields import Between, Hidden, SeenBy, by_message
from spoons_api.engine.declare.messages import Decision, Event, Move, move_route
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.declare.units import PlayerId, PlayTime
from spoons_api.engine.game import Game, GameTypes, Mover
from spoons_api.engine.parts.computer import Computer, Cue
from spoons_api.engine.parts.records import Records
from spoons_api.engine.rules.guards import require_named_round, round_over
from spoons_api.engine.table.cards import DECK, HEIGHT_OF, Card
from spoons_api.engine.table.events import RoundDealt, RoundEnded
from spoons_api.engine.table.options import SharedOptions
from spoons_api.engine.table.shapes import OwnView, RoundView
from spoons_api.engine.table.state import Result, Round, Table


class HighCardOptions(SharedOptions):
    decks: Annotated[int, Between(1, 6), "How many are shuffled together."] = 3


class AlreadyDrawn(Refusal): ...


class Draw(Move):
    """Take your one card"""

    end: Literal["top", "bottom"]

    route = move_route("draw", AlreadyDrawn, end="top")


class HighCardDeal(Struct):
    pack: list[Card] = []


class HighCardResult(Result):
    reason: Literal["drawn", "void"]
    cards: dict[PlayerId, Card]


class HighCardScorecardRound(HighCardResult):
    number: int


class HighCardRoundView(RoundView):
    pack: int
    result: HighCardResult | None


class HighCardYou(OwnView):
    card: Card | None


class Dealt(RoundDealt):
    deal: Hidden[HighCardDeal]


class CardDrawn(Event):
    """Someone took their card."""

    player: PlayerId
    card: Annotated[Card, SeenBy("player")]


class Ended(RoundEnded):
    result: HighCardResult


@dataclass(slots=True, kw_only=True)
class HighCardRound(Round):
    result: HighCardResult | None = None
    dealt_at: PlayTime
    pack: list[Card]
    cards: dict[PlayerId, Card]


def dealt(table: Table, event: Dealt):
    table.round = HighCardRound(number=event.round, dealt_at=table.clock, pack=event.deal.pack[:], cards={})


def card_drawn(table: Table, event: CardDrawn):
    table.round.pack.remove(event.card)
    table.round.cards[event.player] = event.card


def ended(table: Table, event: Ended):
    """The shared part of the event does all that is needed."""


def draw(table: Table, mover: Mover, move: Draw):
    round_ = require_named_round(table, move)
    if round_.result:
        raise round_over()
    if mover.player.id in round_.cards:
        raise AlreadyDrawn("You have your card. Wait for the others.")
    return Decision(take(table, mover.player.id, round_.pack[0 if move.end == "top" else -1]))


def take(table, player, card):
    yield CardDrawn(player, card)
    cards = table.round.cards
    if len(cards) == len(table.still_in()):
        yield Ended(table.round.number, HighCardResult("drawn", dict(cards)), None)


class HighCardRecords(Records):
    def rows(self, events, options):
        ends = (event for event in events if isinstance(event, Ended))
        return [HighCardScorecardRound(**asdict(end.result), number=end.round) for end in ends]

    def printed_cell(self, row, player, options):
        return [row.cards.get(player, "")]


class HighCardComputer(Computer):
    def cues(self, table, player):
        if player.id not in table.round.cards:
            yield Cue("draw", "pace", table.round.dealt_at)

    def choose(self, situation):
        return Draw("top")


class HighCard(Game):
    name = "highcard"
    min_players, max_players = 2, 6
    types = GameTypes(
        options=HighCardOptions,
        round=HighCardRound,
        result=HighCardResult,
        deal=HighCardDeal,
        scorecard_round=HighCardScorecardRound,
        round_view=HighCardRoundView,
        you=HighCardYou,
    )
    moves = by_message(draw)
    evolvers = by_message(dealt, card_drawn, ended)
    computer, records = HighCardComputer(), HighCardRecords()

    def deal(self, table):
        number = table.rounds_dealt + 1
        shuffled = HighCardDeal(table.chance(f"deal {number}").shuffled(DECK * table.options.decks))
        yield Dealt(number, table.stacked_deal(number, HighCardDeal) or shuffled)

    def void(self, table):
        yield Ended(table.round.number, HighCardResult("void", {}), table.options.next_round_ms)

    def winners(self, table):
        cards = table.round.result.cards
        return sorted(cards, key=lambda player: -HEIGHT_OF[cards[player]])[:1]

    def owes(self, table, player):
        return player not in table.round.cards

    def round_view(self, table, covered):
        round_, next_round_at = table.round, table.moment_if(table.next_round_at)
        return {
            "number": round_.number,
            "in_game": table.round_in_game,
            "pack": len(round_.pack),
            "result": round_.result,
            "next_round_at": next_round_at,
        }

    def own_view(self, table, player):
        card = table.round.cards.get(player.id) if player and table.round else None
        can = ["draw"] if player and table.round_in_play and not card else []
        return {"card": card, "can": can}

    def cards(self, table):
        return {one.id: [card] if (card := table.round.cards.get(one.id)) else [] for one in table.still_in()}
