"""The rows of a scorecard of Spoons, and how they are printed."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from ...engine.parts.records import Records
from .events import Corrected, Dealt, Ended, LettersSet
from .ledger import Ledger, last_of
from .options import SpoonsOptions
from .shapes import SpoonsPlayer, SpoonsScorecardRound
from .state import SpoonsRound, SpoonsScore, SpoonsTable


class SpoonsRecords(Records[SpoonsOptions, SpoonsRound, SpoonsScore]):
    def rows(self, events: Iterable[Event]) -> Iterable[SpoonsScorecardRound]:
        ledger, word = Ledger(), ""
        dealt: dict[int, list[PlayerId]] = {}
        ends: dict[int, Ended] = {}
        for event in events:
            if isinstance(event, Dealt):
                dealt[event.round] = event.order
            elif isinstance(event, Ended):
                ends[event.round] = event
                word = max(word, *event.score.letters.values(), key=len)
            elif isinstance(event, Corrected):
                word = max(word, event.word, *event.letters.values(), key=len)
            elif isinstance(event, LettersSet):
                word = event.word
            if isinstance(event, Ended | Corrected | LettersSet):
                ledger.enter(event)
        for in_game, (number, counts) in enumerate(ledger.running(), 1):
            line, end = ledger.lines[number], ends[number]
            yield SpoonsScorecardRound(
                reason=line.reason,
                loser=line.loser,
                letter=line.loser and last_of(word, counts[line.loser]),
                grabs=end.result.grabs,
                hands=end.result.hands,
                number=number,
                dealer=line.dealer,
                letters={player: word[: counts[player]] for player in end.score.letters},
                in_game=in_game,
                ended_at=end.at,
                dealt_in=dealt[number],
            )

    def printed_cell(self, row: SpoonsScorecardRound, player: PlayerId) -> list[str]:
        grabs = [f"{grab.ms} ms" for grab in row.grabs if grab.player == player]
        if row.loser != player:
            return ["", *grabs]
        return [row.letter or "", *(["false grab"] if row.reason == "false_grab" else grabs)]

    def printed_remark(self, row: SpoonsScorecardRound) -> str:
        return "" if row.loser else row.reason

    def printed_adjustment(self, events: Sequence[LettersSet]) -> str:
        """Prints the net change. A total could be made untrue by a later correction of an earlier round."""
        change = sum(event.change for event in events)
        return f"{abs(change)} {'more' if change > 0 else 'fewer'}" if change else ""

    def printed_score(self, player: SpoonsPlayer) -> str:
        return player["letters"]

    def prepare_steps(self, table: SpoonsTable, latest_first: Iterator[Event]) -> None:
        """Finds `correctable_round`, which is shown only with real spoons, where the next deal waits for the host."""
        ends = (event for event in latest_first if isinstance(event, Ended))
        if next(ends).next_round_ms is None:
            table.options = replace(table.options, spoons="table")
            table.score.latest_report = next((end.round for end in ends if end.reported), None)
