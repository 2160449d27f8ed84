"""The rows of a scorecard of Spoons, and how they are printed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from ...engine.parts.records import Records
from .events import Corrected, Dealt, Ended, LettersSet
from .ledger import Ledger, last_of
from .options import SpoonsOptions
from .shapes import SpoonsPlayer, SpoonsScorecardRound
from .state import SpoonsRound, SpoonsScore, SpoonsTable


class SpoonsRecords(Records[SpoonsOptions, SpoonsRound, SpoonsScore]):
    def rows(self, events: Iterable[Event], options: SpoonsOptions) -> Iterable[SpoonsScorecardRound]:
        ledger, word = Ledger(), options.word
        dealt: dict[int, list[PlayerId]] = {}
        ends: dict[int, Ended] = {}
        for event in events:
            if isinstance(event, Dealt):
                dealt[event.round] = event.order
            elif isinstance(event, Ended):
                ends[event.round] = event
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

    def printed_cell(self, row: SpoonsScorecardRound, player: PlayerId, options: SpoonsOptions) -> list[str]:
        grabs = [f"{grab.ms} ms" for grab in row.grabs if grab.player == player]
        if row.loser != player:
            return ["", *grabs]
        penalty = "out" if options.is_sudden_death else row.letter or ""
        return [penalty, *(["false grab"] if row.reason == "false_grab" else grabs)]

    def printed_remark(self, row: SpoonsScorecardRound) -> str:
        return "" if row.loser else row.reason

    def printed_adjustment(self, events: Sequence[LettersSet], options: SpoonsOptions) -> str:
        """Returns the host's net change to a player's letters, such as "2 more".

        The new total is not printed, since correcting an earlier round would make it wrong.
        """
        change = sum(event.change for event in events)
        if not change:
            return ""
        if options.is_sudden_death:
            return "put out" if change > 0 else "put back in"
        return f"{abs(change)} {'more' if change > 0 else 'fewer'}"

    def printed_score(self, player: SpoonsPlayer, options: SpoonsOptions) -> str:
        return "" if options.is_sudden_death else player["letters"]

    def prepare_steps(self, table: SpoonsTable, latest_first: Iterator[Event]) -> None:
        """Sets `latest_report` as it was before the round being replayed. Views show it as `correctable_round`."""
        if table.options.spoons == "table":
            earlier = islice((event for event in latest_first if isinstance(event, Ended)), 1, None)
            table.score.latest_report = next((end.round for end in earlier if end.reported), None)
