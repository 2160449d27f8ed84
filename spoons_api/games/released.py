"""The first release showed some of Spoons' fields, empty, at tables of Spit. Clients rely on them, so they stay."""

from dataclasses import replace

from msgspec.structs import asdict

from ..engine.declare.fields import by_message
from ..engine.declare.messages import Caller, Decision
from ..engine.declare.refusals import NotAllowed
from ..engine.declare.units import PlayerKind
from ..engine.game import Game
from ..engine.rules.seating import change
from ..engine.table.events import PlayerJoined
from ..engine.table.shapes import PlayerView
from ..engine.table.state import Player
from .spit import Spit
from .spit.options import SpitOptions
from .spit.shapes import SpitYou
from .spit.state import SpitTable
from .spit.views import own_view
from .spoons import GUESTS_NEED
from .spoons.events import Joined
from .spoons.moves import ChangePlayer
from .spoons.shapes import SpoonsPlayer, SpoonsYou


class _PaddedYou(SpoonsYou, SpitYou): ...


def _joined(table: SpitTable, event: Joined) -> None:
    """Its letters are always none."""


def _change_player(table: SpitTable, game: Game, caller: Caller, command: ChangePlayer) -> Decision:
    if command.letters is not None:
        raise NotAllowed("Spit has no letters to set.")
    return change(table, game, caller, command)


class SpitAsReleased(Spit):
    types = replace(Spit.types, you=_PaddedYou, player_view=SpoonsPlayer)
    evolvers = Spit.evolvers | by_message(_joined)
    host_commands = by_message(_change_player)

    @staticmethod
    def own_view(table: SpitTable, player: Player | None) -> _PaddedYou:
        return {**own_view(table, player), "hand": [], "four_of_a_kind": None, "peek": None}

    def player_view(self, table: SpitTable, shared: PlayerView) -> SpoonsPlayer:
        return {**shared, "letters": ""}

    def welcome(self, table: SpitTable, joined: PlayerJoined) -> Joined:
        return Joined(**asdict(joined), letters="")

    def why_not_seat(self, kind: PlayerKind, options: SpitOptions) -> str | None:
        return GUESTS_NEED if kind == "guest" else None
