"""The rows of a scorecard of Spoons, and how they are printed."""

from collections.abc import Iterable, Sequence

from ...engine.declare.messages import Event
from ...engine.declare.units import PlayerId
from .events import Corrected, Dealt, Ended, LettersSet
from .ledger import Ledger, last_of
from .shapes import SpoonsPlayer, SpoonsScorecardRound


def rows(landmarks: Iterable[Event]) -> Iterable[SpoonsScorecardRound]:
    ledger, word = Ledger(), ""
    dealt: dict[int, list[PlayerId]] = {}
    ends: dict[int, Ended] = {}
    for event in landmarks:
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


def printed_cell(row: SpoonsScorecardRound, player: PlayerId) -> list[str]:
    grabs = [f"{grab.ms} ms" for grab in row.grabs if grab.player == player]
    if row.loser != player:
        return ["", *grabs]
    return [row.letter or "", *(["false grab"] if row.reason == "false_grab" else grabs)]


def printed_remark(row: SpoonsScorecardRound) -> str:
    return "" if row.loser else row.reason


def printed_adjustment(events: Sequence[LettersSet]) -> str:
    """The change and not the total, which a correction of an earlier round can make untrue."""
    change = sum(event.change for event in events)
    return f"{abs(change)} {'more' if change > 0 else 'fewer'}" if change else ""


def printed_score(player: SpoonsPlayer) -> str:
    return player["letters"]
