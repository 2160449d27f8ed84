"""Works out who is out and who has won after the host changes the letters, in a game with real spoons (rule P5)."""

from collections import Counter
from collections.abc import Sequence

from ...engine.declare.messages import Events
from ...engine.declare.refusals import NotAllowed
from ...engine.declare.units import PlayerId
from ...engine.table.events import GameReopened, PlayerOut, RulingEvent
from .ledger import Counts
from .scoring import void
from .state import ComingOrGoing, SpoonsTable


class Reckoning:
    """Works out who is in, and whether the game reopens, if the players have these `counts` of letters.

    The constructor refuses counts that leave nobody in. `since` lists who joined or left after the round that is
    being corrected. Those changes are replayed on top of the new counts.
    """

    def __init__(
        self, table: SpoonsTable, counts: Counts, since: Sequence[ComingOrGoing] = (), returning: PlayerId | None = None
    ) -> None:
        self._table, self._counts = table, counts
        self._was_in = {player.id for player in table.still_in()}
        everyone = [player.id for player in table.in_game()]
        self._has_first_out = table.options.ends == "first_out" and not all(map(self._has_not_spelt, everyone))
        self._now_in = set(filter(self._has_not_spelt, self._present_before(since, returning)))
        self._go_through(since)
        if not self._now_in:
            self._now_in = {self._winner_who_went_home()}
        self.back_in = sorted(self._now_in - self._was_in)
        self.reopens = table.status == "finished" and self._changes_the_ending()

    @property
    def _is_over(self) -> bool:
        return self._has_first_out or len(self._now_in) <= 1

    def _has_not_spelt(self, player: PlayerId) -> bool:
        return self._counts[player] < len(self._table.options.word)

    def _present_before(self, since: Sequence[ComingOrGoing], returning: PlayerId | None) -> set[PlayerId]:
        table = self._table
        present = {one.id for one in table.in_game() if not (one.left or one.forfeit) or one.id == returning}
        if self._has_first_out:  # The game stays over, so players who left after it ended keep their places.
            present |= self._was_in | {one for one in table.score.left_after_game if not table.players[one].forfeit}
        present |= {player for change, player in since if change == "left"}
        return present - {player for change, player in since if change == "joined"}

    def _go_through(self, since: Sequence[ComingOrGoing]) -> None:
        for change, player in since:
            if self._is_over:
                break
            if change == "joined":
                self._now_in.add(player)
            else:
                self._now_in.discard(player)

    def _winner_who_went_home(self) -> PlayerId:
        for player in (self._table.winner, *reversed(self._table.score.left_after_game)):
            if player and self._has_not_spelt(player):
                return player
        raise NotAllowed("That would leave nobody in. Put someone else's letters right first.")

    def _changes_the_ending(self) -> bool:
        if self._now_in != self._was_in or not self._is_over:
            return True
        before = Counter({player: len(letters) for player, letters in self._table.score.letters.items()})
        return self._rivals_ahead(before) != self._rivals_ahead(self._counts)

    def _rivals_ahead(self, counts: Counts) -> list[int]:
        """Returns, for each player who is still in, how many of the others have fewer letters."""
        return [sum(counts[other] < counts[player] for other in self._now_in) for player in self._now_in]

    def after(self, ruling: RulingEvent, deals_again: bool = False) -> Events:
        """Yields the host's change to the score, and then the events that follow from it, such as a player going out.

        With `deals_again`, any change in who is still in also voids the round in play.
        """
        table, now_out = self._table, self._was_in - self._now_in
        yield ruling
        yield from map(PlayerOut, sorted(now_out))
        is_misdealt = deals_again and self._now_in != self._was_in
        if table.round_in_play and (self._is_over or is_misdealt or now_out & table.current.seats.keys()):
            yield from void(table)
        if self.reopens and not self._is_over:  # A game that is still over gets a new `game_over` instead.
            yield GameReopened()
