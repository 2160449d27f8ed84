"""Real spoons: the host says how a round ended, and may put it right (P2, P3)."""

from msgspec.structs import replace

from ...engine import events, refusals
from ...engine.guards import require_game_on, require_player
from ...engine.messages import Decision, Events
from ...engine.refusals import NoSuchRound, NotAllowed
from ...engine.seating import crown_last_player
from ...engine.units import PlayerId
from .events import Corrected, RoundScore
from .moves import AlreadyReported, Report, ResultFinal
from .scoring import end_round, last_letter, with_letter, worst_letters
from .shapes import Letters, Reason
from .state import LatestReport, SpoonsTable


def report(table: SpoonsTable, command: Report) -> Decision:
    if table.options.spoons != "table":
        raise NotAllowed("The spoons are on screen, so the service decides each round.")
    number, loser = command.round, command.loser
    reason: Reason = command.reason if loser else "void"
    if loser:
        require_player(table, loser)
    if table.rounds_dealt == 0:
        require_game_on(table)
    if not 1 <= number <= table.rounds_dealt:
        raise NoSuchRound(f"Round {number} has not been dealt. The latest is round {table.rounds_dealt}.")
    if number < table.first_round:
        raise ResultFinal(f"Round {number} was in an earlier game, whose scorecard is final.")

    round_ = table.current
    if number == round_.number and round_.result is None:
        _require_could_lose(loser, list(round_.seats))
        return Decision(end_round(table, loser, reason, reported=True))
    if table.score.reported.get(number) == (loser, reason):
        return Decision()
    latest = table.score.report
    if latest is None or latest.round != number:
        raise ResultFinal(f"Round {number} is settled. Only the latest report can be corrected.")
    _require_could_lose(loser, latest.players)
    if not command.correct:
        raise AlreadyReported(f"Round {number} has another result. To replace it, send `correct: true`.")
    return Decision(_correct(table, latest, loser, reason))


def _require_could_lose(loser: PlayerId | None, dealt_in: list[PlayerId]) -> None:
    if loser and loser not in dealt_in:
        raise refusals.PlayerOut(f"{loser} did not play that round. Name one of {', '.join(dealt_in)}.")


def _bring_up_to_date(latest: LatestReport, letters: Letters, word: str) -> tuple[Letters, set[PlayerId]]:
    """Everyone's letters and who is in by now, had the report left these letters."""
    letters = dict(letters)
    still_in = {player for player in latest.in_before if letters[player] != word}
    for change, player in latest.comings_and_goings:
        game_on = len(still_in) > 1
        if change == "joined":
            letters[player] = worst_letters([letters[other] for other in still_in])
            if game_on:
                still_in.add(player)
        elif game_on:
            still_in.discard(player)
    return letters, still_in


def _correct(table: SpoonsTable, latest: LatestReport, loser: PlayerId | None, reason: Reason) -> Events:
    word = table.options.word
    letters = with_letter(latest.letters_before, loser, word)
    letters_now, now_in = _bring_up_to_date(latest, letters, word)
    was_in = {player.id for player in table.still_in()}
    yield Corrected(
        round=latest.round,
        result=replace(latest.result, loser=loser, reason=reason, letter=last_letter(letters, loser)),
        score=RoundScore(latest.dealer, letters),
        letters=letters_now,
        back_in=sorted(now_in - was_in),
        reopens=table.status == "finished" and now_in != was_in,
    )
    if now_in == was_in:
        return
    for player in sorted(was_in - now_in):
        yield events.PlayerOut(player)
    if table.round_in_play:
        yield from end_round(table, None, "void")
    yield from crown_last_player(table)


def host_can(table: SpoonsTable) -> list[str]:
    if table.options.spoons != "table":
        return []
    return ["report"] * table.round_in_play + ["correct"] * (table.score.report is not None)
