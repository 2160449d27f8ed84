"""Real spoons: the host says how a round ended, and may put it right (P2, P3)."""

from ..guards import require_game_on, require_player
from ..messages import Command, Decision, Event, Events, Json
from ..refusal import Refusal
from ..seating import crown_last_player
from .options import real_spoons
from .scoring import end_round, verdict, with_letter, worst_letters
from .state import Report, SpoonsTable


def gist(result: Json) -> str:
    return f"{result['loser']} {result['reason']}"


def report(table: SpoonsTable, command: Command) -> Decision:
    if not real_spoons(table.options):
        raise Refusal("not_allowed", "The spoons are on screen, so the service decides each round.")
    number, loser = command.args["round"], command.args["loser"]
    reason = command.args.get("reason", "no_spoon") if loser else "void"
    if loser:
        require_player(table, loser)
    if table.rounds_dealt == 0:
        require_game_on(table)
    if not 1 <= number <= table.rounds_dealt:
        raise Refusal("no_such_round", f"Round {number} has not been dealt. The latest is round {table.rounds_dealt}.")
    if number < table.first_round:
        raise Refusal("result_final", f"Round {number} was in an earlier game, whose scorecard is final.")

    round_ = table.current
    if number == round_.number and round_.result is None:
        _require_could_lose(loser, list(round_.seats))
        return Decision(end_round(table, loser, reason, reported=True))
    if round_.reported.get(number) == gist({"loser": loser, "reason": reason}):
        return Decision()
    latest = round_.report
    if latest is None or latest.round != number:
        raise Refusal("result_final", f"Round {number} is settled. Only the latest report can be corrected.")
    _require_could_lose(loser, latest.players)
    if not command.args.get("correct"):
        raise Refusal("already_reported", f"Round {number} has another result. To replace it, send `correct: true`.")
    return Decision(_correct(table, latest, loser, reason))


def _require_could_lose(loser: str | None, dealt_in: list[str]) -> None:
    if loser and loser not in dealt_in:
        raise Refusal("player_out", f"{loser} did not play that round. Name one of {', '.join(dealt_in)}.")


def _bring_up_to_date(latest: Report, letters: dict[str, str], word: str) -> tuple[dict[str, str], set[str]]:
    """Everyone's letters and who is in by now, had the report left these letters."""
    letters = dict(letters)
    still_in = {player for player in latest.in_before if letters[player] != word}
    for change, player in latest.comings_and_goings:
        game_on = len(still_in) > 1
        if change == "player_joined":
            letters[player] = worst_letters([letters[other] for other in still_in])
            if game_on:
                still_in.add(player)
        elif game_on:
            still_in.discard(player)
    return letters, still_in


def _correct(table: SpoonsTable, latest: Report, loser: str | None, reason: str) -> Events:
    word = table.options["word"]
    letters = with_letter(latest.letters_before, loser, word)
    all_letters, now_in = _bring_up_to_date(latest, letters, word)
    was_in = {player.id for player in table.still_in()}
    notes = {
        "score": {"dealer": latest.dealer, "letters": letters},
        "letters": all_letters,
        "back_in": sorted(now_in - was_in),
        "reopens": table.status == "finished" and now_in != was_in,
    }
    result = latest.result | verdict(letters, loser, reason)
    yield Event("result_corrected", {"round": latest.round, "result": result}, hidden=notes)
    if now_in == was_in:
        return
    for player in sorted(was_in - now_in):
        yield Event("player_out", {"player": player})
    if table.round_in_play:
        yield from end_round(table, None, "void")
    yield from crown_last_player(table)
