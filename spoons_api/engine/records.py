"""Scorecards and replays: two more ways of reading a table's events."""

from collections.abc import Iterable

from .messages import Event, Json

LANDMARKS = frozenset({"round_dealt", "round_ended", "result_corrected", "rematch"})
"""The event types from which a scorecard can be made, and between which a replay lies."""


def scorecard(landmarks: Iterable[Event], game_number: int, current: Json) -> Json:
    """`current` is the latest game's `game`, `players` and `winner`; earlier ones are in the log."""
    rounds: dict[int, Json] = {}
    number, score = 1, current
    for event in landmarks:
        if event.type == "rematch":
            if number == game_number:
                score = event.hidden or {}
                break
            number += 1
        elif number == game_number and event.type in ("round_ended", "result_corrected"):
            played = event.shown["round"]
            rounds[played] = {"number": played, **event.shown["result"], **event.note("score")}
            if event.type == "result_corrected":
                _correct_letters([row for row in rounds.values() if row["number"] > played], event.note("letters"))
    return {**score, "game_number": game_number, "rounds": list(rounds.values())}


def _correct_letters(void_rounds: list[Json], letters: dict[str, str]) -> None:
    for row in void_rounds:
        row["letters"] = {player: letters[player] for player in row["letters"]}


def is_about(event: Event, type_: str, round_number: int) -> bool:
    return event.type == type_ and event.shown["round"] == round_number


def replay(events: list[Event], landmarks: Iterable[Event], number: int) -> Json:
    """A finished round with every card shown. `events` runs from its deal to its end, or further."""
    first = next(n for n, event in enumerate(events) if is_about(event, "round_dealt", number))
    last = next(n for n, event in enumerate(events) if is_about(event, "round_ended", number))
    told = [event for event in events[first : last + 1] if event.only != []]
    corrections = [event for event in landmarks if is_about(event, "result_corrected", number)]
    return {
        "number": number,
        "deal": events[first].note("deal"),
        "events": [_in_full(event, seq) for seq, event in enumerate(told, 1)],
        "result": [events[last], *corrections][-1].shown["result"],
    }


def _in_full(event: Event, seq: int) -> Json:
    own = (event.own or {}).get(event.shown.get("player", ""), {})
    return {"seq": seq, "at": event.at, "type": event.type, **own, **event.shown}
