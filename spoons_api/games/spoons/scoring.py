"""Ends a round of Spoons: gives the loser a letter, and works out who is out and who has won (rules S9, S14)."""

from msgspec.structs import asdict

from ...engine.declare.messages import Events
from ...engine.declare.units import PlayerId
from ...engine.table.events import PlayerJoined, PlayerOut
from ...engine.table.state import Player
from .events import Ended, Joined, RoundScore
from .ledger import Progress
from .shapes import GrabView, Reason, SpoonsResult
from .state import SpoonsTable, all_letters


def end_round(table: SpoonsTable, loser: PlayerId | None, reason: Reason, reported: bool = False) -> Events:
    round_, options = table.current, table.options
    letters = all_letters(table)
    if loser:
        letters[loser] = options.word[: len(letters[loser]) + 1]
    presses = round_.race.in_stamp_order() if round_.race else []
    result = SpoonsResult(
        reason=reason,
        loser=loser,
        letter=letters[loser][-1] if loser else None,
        grabs=[GrabView(press.player, press.stamp, press.won, press.credit) for press in presses],
        hands={} if options.cards == "table" else {player: seat.hand[:] for player, seat in round_.seats.items()},
    )
    yield Ended(
        round=round_.number,
        result=result,
        next_round_ms=None if options.spoons == "table" else options.next_round_ms,
        score=RoundScore(round_.dealer, letters),
        reported=reported,
    )
    if loser and letters[loser] == options.word:
        yield PlayerOut(loser)


def void(table: SpoonsTable) -> Events:
    return end_round(table, None, "void")


def has_first_out(table: SpoonsTable) -> bool:
    """Whether the table has `ends: first_out` and someone has spelt the word, which ends the game (rule S14)."""
    return table.options.ends == "first_out" and table.options.word in table.score.letters.values()


def winners(table: SpoonsTable) -> list[PlayerId]:
    """Returns the players with the fewest letters, once someone is out of a game with `ends: first_out` (rule S14).

    A latecomer who is still waiting for a first deal wins only if nobody else is left in.
    """
    if not has_first_out(table):
        return []
    letters, contenders = all_letters(table), table.contenders()
    candidates = [player for player in contenders if player.dealt_in] or contenders
    counts = {player.id: len(letters[player.id]) for player in candidates}
    return [player for player, count in counts.items() if count == min(counts.values())]


def merits(table: SpoonsTable) -> dict[PlayerId, int]:
    """Returns a ranking score for each player. Higher is better.

    A player who is still in scores higher with fewer letters. One who is out scores higher for having lasted longer.
    """
    progress, letters = table.score.ledger.progress(len(table.options.word)), all_letters(table)

    def merit(player: Player) -> int:
        own, count = progress.get(player.id, Progress()), len(letters[player.id])
        if not player.out:
            return -count
        if table.options.ends == "first_out" and count == len(table.options.word):
            return 2 * table.rounds_dealt + 1  # The first player out ranks above everyone who left early.
        if table.options.spoons == "screen" and 0 < (own.half_rounds + 1) // 2 == player.forfeit_in_round:
            return 2 * player.forfeit_in_round - 2  # A round that a computer finished for a leaver does not count.
        if own.last_letter_in and own.letters == count and not (player.left or player.forfeit):
            return 2 * own.last_letter_in - 1
        return own.half_rounds

    return {player.id: merit(player) for player in table.in_game()}


def welcome(table: SpoonsTable, joined: PlayerJoined) -> Joined:
    """Seats a latecomer with the letters of the worst-placed player who is still in (rule T1)."""
    letters, rivals = all_letters(table), [] if joined.benched else table.contenders()
    return Joined(**asdict(joined), letters=max((letters[player.id] for player in rivals), key=len, default=""))
