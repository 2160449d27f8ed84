"""Records a game's letters round by round, so that any round can be corrected and the totals worked out again.

Theory of operation
-------------------
A player's letters are never stored here as a total. The total is the player's starting count (`starts`), plus one for
each round (`Line`) that they lost, plus the host's changes between rounds (`Offsets`). `running` adds these up in
order, so a correction only has to change one line. A latecomer's starting count depends on the others' letters at the
time, so each late join is kept as an `Arrival`, from which `had_it_been` recalculates that count. The oldest lines are
folded into `starts`, which bounds the ledger's size.
"""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec import Struct

from ...engine.declare.units import PlayerId
from .events import Corrected, Ended, LettersSet
from .shapes import Reason

Counts = Counter[PlayerId]
"""How many letters each player has. After a correction, a count can exceed the length of the word."""
Offsets = dict[PlayerId, int]
"""How many letters the host gave each player between two rounds. A negative number took letters away."""


class Line(Struct, array_like=True, gc=False):
    """One finished round in the ledger. `set_before` has the host's changes to letters just before it."""

    dealer: PlayerId
    loser: PlayerId | None
    reason: Reason
    set_before: Offsets


class Arrival(Struct, gc=False):
    """A player who joined during the game, and started with as many letters as the worst-placed player still in."""

    player: PlayerId
    after_round: int
    rivals: list[PlayerId]
    """The players in the game at the join. Those who were out are included, since a correction can put them back in."""
    set_before: Offsets


def _adjust(counts: Counts, offsets: Offsets) -> None:
    for player, offset in offsets.items():
        counts[player] = max(counts[player] + offset, 0)


@dataclass(slots=True)
class Progress:
    """How far one player has come in the game."""

    half_rounds: int = 0
    """How long the player lasted, for ranking.

    It is twice the number of their last round that had a loser, minus one if they were that loser.
    """
    letters: int = 0
    last_letter_in: int | None = None
    """The round in which the player got their latest letter, or None if the host set their letters."""


@dataclass(slots=True)
class Ledger:
    starts: dict[PlayerId, int] = field(default_factory=dict)
    lines: dict[int, Line] = field(default_factory=dict)
    """The finished rounds that can still be corrected, by number."""
    set_since: Offsets = field(default_factory=dict)
    """The host's changes to letters since the latest finished round."""
    named: set[PlayerId] = field(default_factory=set)
    """The players who have lost a round or had their letters set. Everyone else still has their starting letters."""
    line_ups: dict[int, list[PlayerId]] = field(default_factory=dict)
    """The players who were dealt in, by round. A round is listed only if its players differ from the round before."""
    settled: dict[PlayerId, Progress] = field(default_factory=dict)
    """Each player's progress through the rounds that are too old to be kept in `lines`."""
    arrivals: list[Arrival] = field(default_factory=list)

    def note_arrival(self, player: PlayerId, rivals: list[PlayerId]) -> None:
        if self.lines:
            self.arrivals.append(Arrival(player, next(reversed(self.lines)), rivals, dict(self.set_since)))

    def arrivals_after(self, round_number: int) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.after_round >= round_number]

    def note_line_up(self, round_number: int, dealt_in: list[PlayerId]) -> None:
        if not self.line_ups or self.dealt_in(round_number) != dealt_in:
            self.line_ups[round_number] = dealt_in

    def dealt_in(self, round_number: int) -> list[PlayerId]:
        return next(players for first, players in reversed(self.line_ups.items()) if first <= round_number)

    def progress(self, word_length: int, last_round: int | None = None) -> dict[PlayerId, Progress]:
        """Returns each player's progress after `last_round`, by default the latest round."""
        progress = {player: replace(own) for player, own in self.settled.items()}
        dealt_in = next(iter(self.line_ups.values()), [])
        for number, counts in self.running():
            line, dealt_in = self.lines[number], self.line_ups.get(number, dealt_in)
            for player in dealt_in if line.loser else ():
                progress.setdefault(player, Progress()).half_rounds = 2 * number - (player == line.loser)
            for player in filter(None, (*line.set_before, line.loser)):
                own, letters = progress.setdefault(player, Progress()), min(counts[player], word_length)
                if letters != own.letters:
                    own.letters, own.last_letter_in = letters, None
                if player == line.loser:
                    own.last_letter_in = own.last_letter_in or number
            if number == last_round:
                break
        return progress

    def running(self) -> Iterator[tuple[int, Counts]]:
        """Yields each round's number, and the letter counts after it. Every step reuses and mutates one Counter."""
        counts = Counter(self.starts)
        for number, line in self.lines.items():
            if line.set_before:
                _adjust(counts, line.set_before)
            if line.loser:
                counts[line.loser] += 1
            yield number, counts

    def after(self, round_number: int | None = None) -> Counts:
        """Returns each player's count of letters after a round, by default the latest."""
        counts = Counter(self.starts)
        for number, counts in self.running():  # noqa: B007 - the loop leaves the wanted round's `counts`
            if number == round_number:
                break
        return counts

    def now(self) -> Counts:
        counts = self.after()
        _adjust(counts, self.set_since)
        return counts

    def had_it_been(self, number: int, loser: PlayerId | None, word_length: int) -> "Ledger":
        """Returns a copy in which round `number` has this loser, with latecomers' starting letters recalculated."""
        line = self.lines[number]
        lines = {**self.lines, number: Line(line.dealer, loser, line.reason, line.set_before)}
        other, arrivals = Ledger(dict(self.starts), lines, self.set_since), deque(self.arrivals_after(number))
        for played, counts in other.running():
            while arrivals and arrivals[0].after_round == played:
                arrival, then = arrivals.popleft(), counts.copy()
                _adjust(then, arrival.set_before)
                worst = max((then[rival] for rival in arrival.rivals if then[rival] < word_length), default=0)
                counts[arrival.player] = other.starts[arrival.player] = worst
        return other

    def enter(self, event: Ended | Corrected | LettersSet) -> None:
        if isinstance(event, LettersSet):
            self.starts.setdefault(event.player, len(event.letters) - event.offset)
            self.set_since[event.player] = event.offset
            self.named.add(event.player)
            return
        loser, reason = event.result.loser, event.result.reason
        if loser:
            self.named.add(loser)
        if isinstance(event, Ended):
            for player, letters in event.score.letters.items():
                self.starts.setdefault(player, len(letters) - (player == loser))
            self.lines[event.round], self.set_since = Line(event.score.dealer, loser, reason, self.set_since), {}
        else:
            line = self.lines[event.round]
            line.loser, line.reason = loser, reason
            self.starts |= {player: len(now) for player, now in event.letters.items() if player not in self.named}
            self.starts |= event.starts or {}

    def settle_oldest(self, word_length: int) -> None:
        """Adds the oldest round into `starts` and drops its line, after which that round cannot be corrected."""
        number, counts = next(self.running())
        self.starts, self.settled = dict(counts), self.progress(word_length, number)
        del self.lines[number]
        if number + 1 in self.line_ups:
            del self.line_ups[next(iter(self.line_ups))]


def last_of(word: str, count: int) -> str:
    """Returns the latest letter of a player who has `count` letters."""
    return word[:count][-1]
