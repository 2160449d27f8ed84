"""Spit."""

from ..game import Game
from ..messages import Json
from . import dealing, playing, slapping, views
from .evolve import EVOLVERS
from .state import SpitRound


class Spit(Game[SpitRound]):
    name = "spit"
    min_players = 2
    max_players = 2
    round_type = SpitRound
    defaults = {"wrap": True, "spit_ms": 1500, "max_rounds": None}
    moves = {"play": playing.play, "slide": playing.slide, "slap": slapping.slap}
    evolvers = EVOLVERS

    deal = staticmethod(dealing.deal)
    void = staticmethod(slapping.void)
    award = staticmethod(slapping.award)
    deadlines = staticmethod(playing.deadlines)
    owing = staticmethod(views.owing)
    cues = staticmethod(views.cues)
    round_view = staticmethod(views.round_view)
    own_view = staticmethod(views.own_view)

    def check_setup(self, options: Json, deals: list[Json]) -> None:
        for index, deal in enumerate(deals):
            dealing.check_deal(deal, f"sandbox.deals.{index}")
