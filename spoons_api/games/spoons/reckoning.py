"""Real spoons: who is out and who has won follow from the letters, however the host has changed them (P5)."""

from collections.abc import Sequence

from ...engine.declare.messages import Events
from ...engine.declare.refusals import NotAllowed
from ...engine.declare.units import PlayerId
from ...engine.table.events import GameReopened, PlayerOut, RulingEvent
from .ledger import Counts
from .scoring import void
from .state import ComingOrGoing, SpoonsTable


class Reckoning:
    """What these letters would mean. Making one refuses them if they leave nobody in."""

    def __init__(
        self, table: SpoonsTable, counts: Counts, since: Sequence[ComingOrGoing] = (), returning: PlayerId | None = None
    ) -> None:
        """`since` is gone through again, as if the letters had been these before it."""
        self._table, self.counts = table, counts
        present = {one.id for one in table.in_game() if not (one.left or one.forfeit) or one.id == returning}
        present |= {player for change, player in since if change == "left"}
        present -= {player for change, player in since if change == "joined"}
        self._now_in = set(filter(self._has_not_spelt, present))
        self._go_through(since)
        if not self._now_in:
            self._now_in = {self._winner_who_went_home()}
        self._was_in = {player.id for player in table.still_in()}
        self.back_in = sorted(self._now_in - self._was_in)
        self.reopens = table.status == "finished" and self._now_in != self._was_in

    def _has_not_spelt(self, player: PlayerId) -> bool:
        return self.counts[player] < len(self._table.options.word)

    def _go_through(self, since: Sequence[ComingOrGoing]) -> None:
        for change, player in since:
            game_on = len(self._now_in) > 1
            if change == "joined":
                self.counts[player] = max((self.counts[other] for other in self._now_in), default=0)
                if game_on:
                    self._now_in.add(player)
            elif game_on:
                self._now_in.discard(player)

    def _winner_who_went_home(self) -> PlayerId:
        for player in (self._table.winner, *reversed(self._table.score.left_after_game)):
            if player and self._has_not_spelt(player):
                return player
        raise NotAllowed("That would leave nobody in. Put someone else's letters right first.")

    def after(self, ruling: RulingEvent, deals_again: bool = False) -> Events:
        """The ruling and what follows. With `deals_again`, someone's coming back in also voids a round in play."""
        table, now_out = self._table, self._was_in - self._now_in
        yield ruling
        if self._now_in == self._was_in:
            return
        yield from map(PlayerOut, sorted(now_out))
        if table.round_in_play and (deals_again or now_out & table.current.seats.keys()):
            yield from void(table)
        if self.reopens and len(self._now_in) > 1:  # With one player in, a new `game_over` follows instead.
            yield GameReopened()
