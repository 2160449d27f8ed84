"""The game of Spit. Rule numbers such as X6 are in docs/rules.md."""

from collections.abc import Sequence

from ...engine.declare.fields import by_message
from ...engine.declare.units import GameName
from ...engine.game import Game, GameTypes
from ...engine.table.commands import Deal
from . import dealing, playing, shapes, slapping, views
from .computer import SpitComputer
from .evolve import EVOLVERS
from .options import SpitOptions
from .scorecard import SpitRecords
from .state import SpitRound


class Spit(Game[SpitOptions, SpitRound]):
    name = GameName("spit")
    min_players = 2
    max_players = 2
    types = GameTypes(
        options=SpitOptions,
        round=SpitRound,
        result=shapes.SpitResult,
        deal=shapes.SpitDeal,
        scorecard_round=shapes.SpitScorecardRound,
        round_view=shapes.SpitRoundView,
        you=shapes.SpitYou,
    )
    moves = by_message(playing.play, playing.slide, slapping.slap)
    evolvers = EVOLVERS
    computer = SpitComputer()
    records = SpitRecords()

    deal = staticmethod(dealing.deal)
    void = staticmethod(slapping.void)
    owes = staticmethod(views.owes)
    cards = staticmethod(views.cards)
    round_view = staticmethod(views.round_view)
    own_view = staticmethod(views.own_view)

    winners = staticmethod(slapping.winners)
    award = staticmethod(slapping.award)
    deadlines = staticmethod(playing.deadlines)

    def check_setup(self, options: SpitOptions, deals: Sequence[Deal]) -> None:
        for index, deal in enumerate(deals):
            dealing.check_deal(deal, f"sandbox.deals.{index}")
