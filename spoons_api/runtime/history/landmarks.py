"""Finding a game or a round among a log's landmarks, without reading those of the rest of the night."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, dropwhile, islice, takewhile
from typing import NamedTuple, cast

from ...engine.declare.refusals import NotAllowed
from ...engine.records.scorecards import Landmark, landmarks_among
from ...engine.table.events import Rematch, RoundDealt
from ...store.base import DamagedTable, Entry, Store
from ...store.format import decode
from ..clock import in_slices, pause

FEW = 16
WIDEST = 1024
"""The most positions that one call to the store covers."""
_REMATCH = f'"{Rematch.type}"'.encode()


def _marks(entry: Entry) -> list[Landmark]:
    record = decode(entry.body)
    return list(landmarks_among(record.events, entry.position, record.public_seq))


def _latest_first(entries: Iterable[Entry]) -> Iterator[Landmark]:
    return (mark for entry in entries for mark in reversed(_marks(entry)))


def _next_width(width: int, found: int) -> int:
    """Landmarks lie side by side with real cards, and hundreds of moves apart on screen."""
    return min(4 * width, WIDEST) if found < FEW else max(width * 2 * FEW // found, FEW)


class Landmarks(NamedTuple):
    store: Store
    table_id: str
    last: int
    most_in_a_game: int | None
    """A game is read into memory whole, and a host can make one as long as they like."""

    def onwards(self, position: int) -> Iterator[Landmark]:
        return self._bounded(mark for entry in self._forwards(position, self.last) for mark in _marks(entry))

    def from_game(self, number: int, latest: int) -> Iterator[Landmark]:
        """Counts rematches from whichever end of the night is nearer."""
        if number == 1:
            return self.onwards(1)
        if number <= latest // 2:
            entries, passed = self._forwards(1, self.last), number - 2
            marks: Iterator[Landmark] = (mark for entry in entries if _REMATCH in entry.body for mark in _marks(entry))
        else:
            entries, passed = self._backwards(self.last), latest - number
            marks = _latest_first(entry for entry in entries if _REMATCH in entry.body)
        for rematch in islice((mark for mark in marks if mark.event.type == Rematch.type), passed, None):
            return self._after(rematch)
        raise DamagedTable("a landmark of the log is missing")

    def from_game_of_round(self, number: int, latest: int) -> Iterator[Landmark]:
        deal = self._deal(number, latest)
        before = dropwhile(lambda mark: mark.seq > deal.seq, _latest_first(self._backwards(deal.position)))
        of_game = list(takewhile(lambda mark: mark.event.type != Rematch.type, self._bounded(before)))
        return self._bounded(chain(reversed(of_game), self._after(deal)))

    def _bounded(self, marks: Iterable[Landmark]) -> Iterator[Landmark]:
        in_game = 0
        for mark in marks:
            in_game = 0 if mark.event.type == Rematch.type else in_game + 1
            if self.most_in_a_game and in_game > self.most_in_a_game:
                raise NotAllowed(
                    f"A game of over {self.most_in_a_game} deals, results and rulings is too long to read."
                )
            yield mark

    def _after(self, landmark: Landmark) -> Iterator[Landmark]:
        return dropwhile(lambda mark: mark.seq <= landmark.seq, self.onwards(landmark.position))

    def _deal(self, number: int, latest: int) -> Landmark:
        """Guesses where it is as if all rounds were as long. Every third guess halves, in case they are far from it."""
        low, low_round, high, high_round = 1, 1, self.last, latest + 1
        for guesses in count(1):
            if low > high:
                break
            share = (number - low_round) / (high_round - low_round) if guesses % 3 else 0.5
            guess = low + int((high - low) * share)
            deals = self._first_deals(guess, high)
            if not deals or number < min(deals):
                high, high_round = guess - 1, min(deals, default=high_round)
            elif number in deals:
                return deals[number]
            else:
                low, low_round = deals[max(deals)].position + 1, max(deals) + 1
        raise DamagedTable("a landmark of the log is missing")

    def _first_deals(self, first: int, last: int) -> dict[int, Landmark]:
        """Those of the first entry in this range that has any, by round."""
        for entry in self._forwards(first, last):
            if deals := [mark for mark in _marks(entry) if mark.event.type == RoundDealt.type]:
                return {cast(int, mark.event.shown["round"]): mark for mark in deals}
        return {}

    def _forwards(self, first: int, last: int) -> Iterator[Entry]:
        width = FEW
        while first <= last:
            found = self.store.landmarks(self.table_id, first, min(first + width - 1, last))
            yield from in_slices(found)
            first, width = first + width, _next_width(width, len(found))
            pause()

    def _backwards(self, last: int) -> Iterator[Entry]:
        width = FEW
        while last >= 1:
            found = self.store.landmarks(self.table_id, max(last - width + 1, 1), last)
            yield from in_slices(reversed(found))
            last, width = last - width, _next_width(width, len(found))
            pause()
