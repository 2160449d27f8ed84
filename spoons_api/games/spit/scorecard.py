"""The rows of a scorecard of Spit, and how they are printed."""

from collections.abc import Iterable

from msgspec.structs import asdict

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from ...engine.parts.records import Records
from .events import Ended
from .options import SpitOptions
from .shapes import SpitScorecardRound
from .state import SpitRound


class SpitRecords(Records[SpitOptions, SpitRound]):
    def rows(self, events: Iterable[Event], options: SpitOptions) -> Iterable[SpitScorecardRound]:
        for in_game, end in enumerate((event for event in events if isinstance(event, Ended)), 1):
            yield SpitScorecardRound(**asdict(end.result), number=end.round, in_game=in_game, ended_at=end.at)

    def printed_cell(self, row: SpitScorecardRound, player: PlayerId, options: SpitOptions) -> list[str]:
        return [f"{row.cards[player]} cards", *(f"{slap.ms} ms" for slap in row.slaps if slap.player == player)]
