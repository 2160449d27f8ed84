"""The rows of a scorecard of Spoons, and how they are printed."""

from collections.abc import Iterable

from msgspec.structs import asdict

from ...engine.messages import Event
from ...engine.units import PlayerId
from .events import Corrected, Ended
from .shapes import SpoonsPlayer, SpoonsScorecardRound


def rows(landmarks: Iterable[Event]) -> list[SpoonsScorecardRound]:
    by_number: dict[int, SpoonsScorecardRound] = {}
    for event in landmarks:
        if isinstance(event, Ended | Corrected):
            row = SpoonsScorecardRound(**asdict(event.result), number=event.round, **asdict(event.score))
            by_number[event.round] = row
        if isinstance(event, Corrected):
            for void_since in (row for row in by_number.values() if row.number > event.round):
                void_since.letters = {player: event.letters[player] for player in void_since.letters}
    return list(by_number.values())


def printed_cell(row: SpoonsScorecardRound, player: PlayerId) -> list[str]:
    grabs = [f"{grab.ms} ms" for grab in row.grabs if grab.player == player]
    if row.loser != player:
        return ["", *grabs]
    return [row.letter or "", *(["false grab"] if row.reason == "false_grab" else grabs)]


def printed_remark(row: SpoonsScorecardRound) -> str:
    return "" if row.loser else row.reason


def printed_score(player: SpoonsPlayer) -> str:
    return player["letters"]
