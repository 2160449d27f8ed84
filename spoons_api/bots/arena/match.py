"""Plays one arena game. Built-in levels play as the engine's computers, and authors' strategies take human seats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from ...client import Strategy, StrategyView, View
from ...engine.declare.logged import LoggedEvent, logged, show
from ...engine.declare.messages import UNMEASURED, Caller, Command, Event, Grant, Outcome
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import HOST, Level, Moment, Name, PlayTime, Viewer
from ...engine.parts.computer import Cue
from ...engine.referee import Opening, Referee
from ...engine.rules import computers, lag
from ...engine.table.commands import AddPlayer, OpenTable, PlayAgain, SandboxRequest, Setup, StartGame
from ...engine.table.state import Player
from ...engine.views import view
from ...games import GAMES
from .. import strategies
from ..pacing import ANY_MOVE, Pacer, too_early
from ..strategies import StrategyFault

MAX_ROUND_EVENTS = Referee.max_round_events
MAX_STALLS_IN_A_ROW = 25
MAX_ROUNDS = 1000


class Entrant(NamedTuple):
    name: str
    plays: Level | Strategy
    """The name of a built-in level, or a bot author's strategy."""


class Abandoned(Exception):
    """A game could not be finished. `entrant` is the player that is blamed, and `fault` says why."""

    def __init__(self, entrant: Entrant, fault: StrategyFault) -> None:
        super().__init__(f"{entrant.name} {fault.what}")
        self.entrant, self.fault = entrant, fault


@dataclass
class _StrategySeat:
    """The state of a seat that an author's strategy plays."""

    player: Player
    strategy: Strategy
    pacer: Pacer = field(default_factory=Pacer)
    events_read: int = 0
    """How many events of `Match.log` have been processed for this seat."""
    seq: int = 0


class Match:
    """One game on a virtual clock. The clock starts at 0 and never pauses, so it serves as both date and play time."""

    def __init__(self, setup: Setup, seats: Sequence[Entrant], seed: int, code: str, equal_pace: bool = False) -> None:
        """Raises Refusal if the setup cannot be played."""
        self._equal_pace = equal_pace
        self._referee = Referee(GAMES, MAX_ROUND_EVENTS, pace=self._pace)
        self.log: list[Event] = []
        self._logged: list[LoggedEvent] = []
        """The events of `log` in their stored form, from which each seat's events are made. It is filled lazily."""
        opening = Opening(code, secret="", token_secret="", origin="http://arena.invalid")
        command = OpenTable(setup.game, setup.preset, setup.options, sandbox=SandboxRequest(seed))
        self.table = self._referee.open(opening, command, Moment(0), self.log)
        self._game = GAMES[self.table.game]
        self._entrants: dict[str, Entrant] = {}
        self._strategy_seats: list[_StrategySeat] = []
        self._last_shown: dict[str, View] = {}
        for number, entrant in enumerate(seats, 1):
            self._seat(entrant, Name(f"Player {number}"))
        self._execute(HOST, StartGame(), 0)
        self._rounds_checked = self._stalls = 0

    def _pace(self, player: Player) -> Level:
        return strategies.PACE if self._equal_pace or player.level is None else player.level

    def _seat(self, entrant: Entrant, name: Name) -> None:
        seated = self._execute(HOST, AddPlayer(name, entrant.plays if isinstance(entrant.plays, str) else None), 0)
        assert isinstance(seated, Grant)
        self._entrants[seated.player] = entrant
        if not isinstance(entrant.plays, str):
            self._strategy_seats.append(_StrategySeat(self.table.players[seated.player], entrant.plays))

    def _execute(self, viewer: Viewer, command: Command, now: int) -> Outcome:
        return self._referee.execute(self.table, command, Caller(viewer, Moment(now)), now, self.log)

    def _view(self, viewer: Viewer, now: int) -> View:
        shown: View = msgspec.to_builtins(view(self.table, self._game, viewer, Moment(now)))
        return shown

    def play(self) -> list[Entrant]:
        """Plays to the end, and returns the winner, or all who share first place."""
        now = 0
        while True:
            deadline = self._referee.tick(self.table, now, now, self.log)
            if self.table.winners:
                return [self._entrants[winner] for winner in self.table.winners]
            self._require_progress(now)
            seat, asked_at = self._next_ask(now)
            if seat and (deadline is None or asked_at < deadline):
                now = asked_at
                self._ask(seat, now)
            elif deadline is None:
                raise self._never_ends("nobody has a move", now)
            else:
                now = deadline

    def finish(self) -> View:
        """Returns a spectator's final view, with players named after their strategies. Voids any unfinished round."""
        shown = self._view(None, self.table.time)
        for player in shown["players"]:
            player["name"] = self._entrants[player["id"]].name
        self._execute(HOST, PlayAgain(), self.table.time)
        return shown

    def _due_times(self, seat: _StrategySeat) -> dict[str, int]:
        table, player = self.table, seat.player
        if not table.round_in_play or player.out:
            return {}
        cues = list(self._game.computer.cues(table, player))
        if not cues and self._game.own_view(table, player)["can"]:
            cues = [Cue(ANY_MOVE, "pace", PlayTime(seat.pacer.asked_at), seat.pacer.asked_seq)]
        due_times: dict[str, int] = {cue.move: computers.due(table, player, cue, self._pace(player)) for cue in cues}
        for move in due_times.keys() & self._game.paced_moves:
            due_times[move] = max(due_times[move], lag.paced_until(table, player))
        return due_times

    def _next_ask(self, now: int) -> tuple[_StrategySeat | None, int]:
        first, first_at = None, now
        for seat in self._strategy_seats:
            at = seat.pacer.next_ask(self._due_times(seat), self.table.seq(seat.player.id))
            if at is not None and (first is None or at < first_at):
                first, first_at = seat, at
        return first, max(first_at, now)

    def _view_with_events(self, seat: _StrategySeat, now: int) -> StrategyView:
        self._logged += map(logged, self.log[len(self._logged) :])
        events = show(self._logged[seat.events_read :], seat.player.id, seat.seq)
        seat.events_read, seat.seq = len(self._logged), seat.seq + len(events)
        return strategies.with_events(self._view(seat.player.id, now), events)

    def _ask(self, seat: _StrategySeat, now: int) -> None:
        player, due_times = seat.player.id, self._due_times(seat)
        shown = self._last_shown[player] = self._view_with_events(seat, now)
        seat.pacer.asked(now, shown["seq"])
        try:
            move = strategies.ask(seat.strategy, shown)
        except StrategyFault as fault:
            raise Abandoned(self._entrants[player], fault) from fault
        if move is None or too_early(move["type"], due_times, now):
            return
        command = strategies.as_command(self.table.game, move)
        if lag.held_until(self.table, command, Caller(player, Moment(now)), UNMEASURED):
            return  # The move is sooner than the `min_move_ms` option allows, so drop it.
        try:
            self._execute(player, command, now)
        except Refusal as refusal:
            illegal = strategies.illegal(move, refusal.code, refusal.detail, shown)
            raise Abandoned(self._entrants[player], illegal) from None

    def _require_progress(self, now: int) -> None:
        table = self.table
        for seat in self._strategy_seats:
            if seat.player.away:
                what = f"{self._why_away(seat.player)} At a real table a computer would take its seat."
                raise self._abandon(seat.player, what, now)
        if table.current.result is None or table.rounds_dealt == self._rounds_checked:
            return
        self._rounds_checked, reason = table.rounds_dealt, table.current.result.reason
        self._stalls = self._stalls + 1 if reason == "stall" else 0
        if reason == "void":
            raise self._never_ends(f"a round passed {MAX_ROUND_EVENTS:,} events", now)
        if self._stalls >= MAX_STALLS_IN_A_ROW:
            raise self._never_ends(f"{self._stalls} rounds in a row stalled", now)
        if table.rounds_dealt >= MAX_ROUNDS:
            raise self._never_ends(f"{table.rounds_dealt:,} rounds have been played", now)

    def _why_away(self, player: Player) -> str:
        idle_ms = self.table.options.idle_ms
        gone_at = self.table.time
        if any(event.mover == player.id and gone_at - idle_ms < event.at < gone_at for event in self.log):
            return f"owed a card for {2 * idle_ms / 1000:g} s and made only other moves."
        return f"owed a move for {idle_ms / 1000:g} s and made none."

    def _never_ends(self, why: str, now: int) -> Abandoned:
        strategies_in = [seat.player for seat in self._strategy_seats if not seat.player.out]
        return self._abandon((strategies_in or self.table.still_in())[0], f"is in a game that never ends: {why}.", now)

    def _abandon(self, player: Player, what: str, now: int) -> Abandoned:
        shown = self._last_shown.get(player.id) or self._view(player.id, now)
        return Abandoned(self._entrants[player.id], StrategyFault(what, shown))
