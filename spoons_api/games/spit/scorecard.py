"""The rows of a scorecard of Spit, and how they are printed."""

from collections.abc import Iterable

from msgspec.structs import asdict

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from .events import Ended
from .shapes import SpitScorecardRound


def rows(landmarks: Iterable[Event]) -> Iterable[SpitScorecardRound]:
    for in_game, end in enumerate((event for event in landmarks if isinstance(event, Ended)), 1):
        yield SpitScorecardRound(**asdict(end.result), number=end.round, in_game=in_game, ended_at=end.at)


def printed_cell(row: SpitScorecardRound, player: PlayerId) -> list[str]:
    return [f"{row.cards[player]} cards", *(f"{slap.ms} ms" for slap in row.slaps if slap.player == player)]
