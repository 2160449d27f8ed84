"""The game of Spoons. Rule numbers such as S6 and P3 are in docs/rules.md."""

from collections.abc import Sequence

from ...engine.declare.fields import by_message
from ...engine.declare.units import MAX_PLAYERS, GameName
from ...engine.game import Game, GameTypes
from ...engine.table.commands import Deal
from . import dealing, grabbing, passing, peeking, reports, rulings, scoring, shapes, views
from .computer import SpoonsComputer
from .evolve import EVOLVERS
from .options import PRESETS, SpoonsOptions, check_options
from .scorecard import SpoonsRecords
from .state import SpoonsRound, SpoonsScore, SpoonsTable


class Spoons(Game[SpoonsOptions, SpoonsRound, SpoonsScore]):
    name = GameName("spoons")
    min_players = 3
    max_players = MAX_PLAYERS
    types = GameTypes(
        options=SpoonsOptions,
        round=SpoonsRound,
        score=SpoonsScore,
        result=shapes.SpoonsResult,
        deal=shapes.SpoonsDeal,
        scorecard_round=shapes.SpoonsScorecardRound,
        round_view=shapes.SpoonsRoundView,
        you=shapes.SpoonsYou,
        player_view=shapes.SpoonsPlayer,
    )
    presets = PRESETS
    moves = by_message(passing.draw, passing.pass_card, grabbing.grab, peeking.peek, peeking.unpeek)
    host_commands = by_message(reports.report, rulings.change_player)
    evolvers = EVOLVERS
    computer = SpoonsComputer()
    records = SpoonsRecords()

    deal = staticmethod(dealing.deal)
    void = staticmethod(scoring.void)
    owes = staticmethod(views.owes)
    cards = staticmethod(views.cards)
    round_view = staticmethod(views.round_view)
    own_view = staticmethod(views.own_view)

    winners = staticmethod(scoring.winners)
    merits = staticmethod(scoring.merits)
    player_view = staticmethod(views.player_view)
    scorekeeping = staticmethod(rulings.scorekeeping)
    welcome = staticmethod(scoring.welcome)
    award = staticmethod(grabbing.award)
    deadlines = staticmethod(peeking.deadlines)
    covered = staticmethod(peeking.covered)
    holds_up = staticmethod(views.holds_up)
    affected = staticmethod(views.affected)

    def check_setup(self, options: SpoonsOptions, deals: Sequence[Deal]) -> None:
        check_options(options)
        for index, deal in enumerate(deals):
            dealing.check_deal(deal, options, f"sandbox.deals.{index}")

    def takes_latecomers(self, table: SpoonsTable) -> bool:
        return table.options.late_join
