"""The end of a round: the letter, who is out and who has won (S9)."""

from ..messages import Event, Events, Json
from ..seating import crown_last_player
from .options import real_cards, real_spoons
from .state import SpoonsTable


def with_letter(letters: dict[str, str], loser: str | None, word: str) -> dict[str, str]:
    return letters if loser is None else {**letters, loser: word[: len(letters[loser]) + 1]}


def verdict(letters: dict[str, str], loser: str | None, reason: str) -> Json:
    return {"loser": loser, "reason": reason, "letter": letters[loser][-1] if loser else None}


def end_round(table: SpoonsTable, loser: str | None, reason: str, reported: bool = False) -> Events:
    round_, options = table.current, table.options
    letters = with_letter({player.id: player.letters for player in table.players.values()}, loser, options["word"])
    presses = round_.race.in_stamp_order() if round_.race else []
    result = {
        **verdict(letters, loser, reason),
        "grabs": [{"player": press.player, "ms": press.stamp, "spoon": press.won} for press in presses],
        "hands": {} if real_cards(options) else {player: seat.hand[:] for player, seat in round_.seats.items()},
    }
    notes = {
        "score": {"dealer": round_.dealer, "letters": letters},
        "next_round_ms": None if real_spoons(options) else options["next_round_ms"],
        "reported": reported,
    }
    yield Event("round_ended", {"round": round_.number, "result": result}, hidden=notes)
    if loser and letters[loser] == options["word"]:
        yield Event("player_out", {"player": loser})
        yield from crown_last_player(table)


def worst_letters(letters: list[str]) -> str:
    return max(letters, key=len, default="")
