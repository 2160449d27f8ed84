"""Lets the host report how a round with real spoons ended, and correct any round of the game (rules P2, P3)."""

from msgspec import UNSET

from ...engine.declare.messages import Caller, Connections, Decision
from ...engine.declare.refusals import NoSuchRound, PlayerOut
from ...engine.declare.units import PlayerId
from ...engine.game import Game
from ...engine.rules.guards import require_game_on, require_player
from .events import Corrected, RoundScore
from .guards import require_real_spoons
from .ledger import last_of
from .moves import AlreadyReported, Report, ResultFinal
from .reckoning import Reckoning
from .scoring import end_round
from .shapes import Reason, SpoonsResult
from .state import ROUNDS_CORRECTABLE, SpoonsTable


def report(table: SpoonsTable, game: Game, caller: Caller, connections: Connections, command: Report) -> Decision:
    require_real_spoons(table)
    number, loser, reason = command.round, command.loser, command.reason
    if loser:
        require_player(table, loser)
    if table.rounds_dealt == 0:
        require_game_on(table)
    if not 1 <= number <= table.rounds_dealt:
        raise NoSuchRound(f"Round {number} has not been dealt. The latest is round {table.rounds_dealt}.")
    if number < table.first_round:
        raise ResultFinal(f"Round {number} was in an earlier game. Only its `winner` can still be put right.")

    round_ = table.current
    if number == round_.number and round_.result is None:
        _require_could_lose(loser, list(round_.seats))
        return Decision(end_round(table, loser, reason, reported=True))
    line = table.score.ledger.lines.get(number)
    if line is None:
        raise ResultFinal(f"Only a game's last {ROUNDS_CORRECTABLE} rounds can be corrected. Set `letters` instead.")
    if (line.loser, line.reason) == (loser, reason):
        return Decision()
    _require_could_lose(loser, table.score.ledger.dealt_in(number))
    if not command.correct:
        raise AlreadyReported(f"Round {number} has another result. To replace it, send `correct: true`.")
    if command.was is not UNSET and line.loser not in (command.was, loser):
        raise AlreadyReported(f"Round {number} has been changed since: its loser is now {line.loser or 'nobody'}.")
    return _correct(table, number, loser, reason)


def _require_could_lose(loser: PlayerId | None, dealt_in: list[PlayerId]) -> None:
    if loser and loser not in dealt_in:
        raise PlayerOut(f"{loser} did not play that round. Name one of {', '.join(dealt_in)}.")


def _correct(table: SpoonsTable, number: int, loser: PlayerId | None, reason: Reason) -> Decision:
    score, word = table.score, table.options.word
    ledger, is_latest = score.ledger.had_it_been(number, loser, len(word)), number == score.latest_report
    then, players = ledger.after(number), [player.id for player in table.in_game()]
    counts = ledger.now()
    now = Reckoning(table, counts, since=score.since_report if is_latest else ())
    corrected = Corrected(
        round=number,
        result=SpoonsResult(reason, loser, loser and last_of(word, then[loser]), [], score.hands.get(number, {})),
        score=RoundScore(ledger.lines[number].dealer, {player: word[: then[player]] for player in players}),
        letters={player: word[: counts[player]] for player in players},
        starts={arrival.player: ledger.starts[arrival.player] for arrival in score.ledger.arrivals_after(number)},
        back_in=now.back_in,
        reopens=now.reopens,
    )
    return Decision(now.after(corrected, deals_again=is_latest))
