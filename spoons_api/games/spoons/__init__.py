"""Spoons. Rule numbers such as S6 and P3 are in docs/rules.md."""

from collections.abc import Sequence

from ...engine.declare.fields import by_message
from ...engine.declare.units import MAX_PLAYERS, MAX_PLAYERS_WITH_REAL_CARDS, GameName, PlayerKind
from ...engine.game import Game, GameTypes
from ...engine.table.commands import Deal
from . import computer, dealing, grabbing, passing, peeking, reports, rulings, scorecard, scoring, shapes, views
from .evolve import EVOLVERS
from .options import PRESETS, SpoonsOptions, check_options
from .state import SpoonsRound, SpoonsScore, SpoonsTable

GUESTS_NEED = "Guests have no device, so they need a Spoons table with `cards: table`."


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

    welcome = staticmethod(scoring.welcome)
    readmit = staticmethod(rulings.readmit)
    deal = staticmethod(dealing.deal)
    void = staticmethod(scoring.void)
    winners = staticmethod(scoring.winners)
    merits = staticmethod(scoring.merits)
    award = staticmethod(grabbing.award)
    deadlines = staticmethod(peeking.deadlines)
    owes = staticmethod(views.owes)
    holds_up = staticmethod(views.holds_up)

    covered = staticmethod(peeking.covered)
    round_view = staticmethod(views.round_view)
    own_view = staticmethod(views.own_view)
    player_view = staticmethod(views.player_view)
    affected = staticmethod(views.affected)
    host_can = staticmethod(rulings.host_can)

    cards = staticmethod(views.cards)
    prepare_steps = staticmethod(views.prepare_steps)
    printed_adjustment = staticmethod(scorecard.printed_adjustment)
    printed_cell = staticmethod(scorecard.printed_cell)
    printed_remark = staticmethod(scorecard.printed_remark)
    printed_score = staticmethod(scorecard.printed_score)
    scorecard_rows = staticmethod(scorecard.rows)

    cues = staticmethod(computer.cues)
    memory = staticmethod(computer.memory)
    choose = staticmethod(computer.choose)
    cues_in_view = staticmethod(computer.cues_in_view)
    recall = staticmethod(computer.recall)

    def check_setup(self, options: SpoonsOptions, deals: Sequence[Deal]) -> None:
        check_options(options)
        for index, deal in enumerate(deals):
            dealing.check_deal(deal, options, f"sandbox.deals.{index}")

    def most_players(self, options: SpoonsOptions) -> int:
        return MAX_PLAYERS_WITH_REAL_CARDS if options.cards == "table" else MAX_PLAYERS

    def why_not_seat(self, kind: PlayerKind, options: SpoonsOptions) -> str | None:
        if kind == "bot" and options.spoons == "table":
            return "Computer players cannot reach real spoons. Remove them, or use `spoons: screen`."
        return GUESTS_NEED if kind == "guest" and options.cards != "table" else None

    def takes_latecomers(self, table: SpoonsTable) -> bool:
        return table.options.late_join

    def host_keeps_score(self, options: SpoonsOptions) -> bool:
        return options.spoons == "table"
