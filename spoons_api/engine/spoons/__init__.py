"""Spoons."""

from ..game import MAX_PLAYERS, Game
from ..messages import Events, Json
from ..table import Player
from . import dealing, grabbing, passing, peeking, reports, views
from .evolve import EVOLVERS
from .options import DEFAULTS, PRESETS, check_options, real_cards, real_spoons
from .scoring import end_round, worst_letters
from .state import SpoonsRound, SpoonsTable


class Spoons(Game[SpoonsRound]):
    name = "spoons"
    min_players = 3
    max_players = MAX_PLAYERS
    round_type = SpoonsRound
    defaults = DEFAULTS
    presets = PRESETS
    moves = {
        "draw": passing.draw,
        "pass": passing.pass_card,
        "grab": grabbing.grab,
        "peek": peeking.peek,
        "unpeek": peeking.unpeek,
    }
    host_commands = {"report": reports.report}
    evolvers = EVOLVERS

    deal = staticmethod(dealing.deal)
    award = staticmethod(grabbing.award)
    deadlines = staticmethod(peeking.deadlines)
    covered = staticmethod(peeking.covered)
    owing = staticmethod(views.owing)
    cues = staticmethod(views.cues)
    round_view = staticmethod(views.round_view)
    own_view = staticmethod(views.own_view)
    affected = staticmethod(views.affected)

    def check_setup(self, options: Json, deals: list[Json]) -> None:
        check_options(options)
        for index, deal in enumerate(deals):
            dealing.check_deal(deal, options, f"sandbox.deals.{index}")

    def seats(self, kind: str, options: Json) -> bool:
        return {"bot": not real_spoons(options), "guest": real_cards(options)}.get(kind, True)

    def late_letters(self, table: SpoonsTable) -> str | None:
        return worst_letters([player.letters for player in table.still_in()]) if table.options["late_join"] else None

    def void(self, table: SpoonsTable) -> Events:
        return end_round(table, None, "void")

    def memory(self, table: SpoonsTable, player: Player) -> Json:
        round_ = table.current
        return {"passed": round_.seats[player.id].passed[:], "fumbled": player.fumbled_in_round == round_.number}

    def host_can(self, table: SpoonsTable) -> list[str]:
        if not real_spoons(table.options) or table.round is None:
            return []
        return ["report"] * table.round_in_play + ["correct"] * (table.round.report is not None)
