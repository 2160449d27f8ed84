"""Runs a table's rules: takes commands and the passing of time, and produces events.

Theory of operation
-------------------
A rule looks at a table, and either refuses or returns a `Decision` with events. It changes nothing itself. The referee
stamps each event with the time, applies it to the table, and appends it to the `log` argument. Most rules are
generators, and each event is applied before the rule goes on, so the rule sees the new state.

After every command or deadline the referee settles the table: it runs the rules that follow from any change, such as
ending a game that is decided, or starting one for which everyone is ready.

The referee has no clock and keeps no timers. It works out the next deadline from the table, and the runtime calls
`tick` when that is due. A computer's move is a deadline like any other, so a reloaded table plays on unchanged.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from .declare.fields import by_message
from .declare.messages import UNMEASURED, Caller, Command, Connections, Decision, Event, Events, Outcome
from .declare.refusals import NotAllowed, PlayerOut, Refusal
from .declare.units import HOST, OPERATOR, Moment, PlayerId, PlayTime
from .evolve import evolve, opened
from .game import Deadline, Game, Games, Mover
from .parts.computer import Cue
from .records.summaries import summarise
from .rules import (
    chat,
    computers,
    ending,
    hosting,
    idleness,
    lag,
    lifecycle,
    matches,
    past_games,
    players,
    presence,
    race,
    readiness,
    seating,
)
from .rules.setup import Opening as Opening
from .rules.setup import configure, table_opened
from .table.commands import AddPlayer, AdvanceClock, ChangeTable, CloseTable, FindMatch, OpenTable, SetWinner, StartGame
from .table.events import ClockAdvanced, Rematch, TimeSkipped
from .table.state import GameSummary, Player, Table
from .table.status import transition_of

OUTAGE_MS = 5000
NO_DEADLINE_MS = 3_600_000
_DUE = itemgetter(0)

_TABLE_RULES = by_message(
    *(seating.join, players.change, players.leave, hosting.return_player, idleness.back, chat.say),
    *(hosting.replace_host_token, hosting.offer_transfer, hosting.redeem_transfer),
    *(lifecycle.start, lifecycle.deal, lifecycle.pause, lifecycle.resume, lifecycle.rematch, lifecycle.close),
    hosting.claim,
)
TABLE_COMMANDS: tuple[type[Command], ...] = (ChangeTable, *_TABLE_RULES, SetWinner, AdvanceClock)
"""The commands that a table accepts once it is open, whatever its game."""


class RuleBug(Exception):
    """Raised when a rule has a bug, after which the table's state must be thrown away.

    The exception's message never names a card.
    """


def apply(table: Table, event: Event, games: Games) -> None:
    """Applies an event, new or stored, to a table. Every change that play makes to a table goes through here.

    `evolve` records what happened. This function adds the two things that depend on the game's rules: each player's
    idle time and, at a rematch, the summary of the previous game.
    """
    if type(event) is Rematch:
        summary = table.past_games[table.game_number] = summarise(table, games[table.game])
        table.has_host_scored_game |= summary.host_scored and summary.ended_at is not None
    evolve(table, event, games)
    idleness.note_who_owes(table, games[table.game], event)


def _check_transition(table: Table, event: Event) -> None:
    if (transition := transition_of(event)) and table.status not in transition.before:
        raise RuleBug(f"a rule made `{event.type}` at a table whose status is {table.status}")


def _require_not_retired(table: Table) -> None:
    if table.retired:
        raise NotAllowed("This table's log is full. Its records can still be read; open a new table to play.")


def _require_may_move(table: Table, player: Player) -> None:
    """Refuses a move by a player who is not in this game, or who may not see their own cards.

    This comes before the game's own checks, whose refusals can name a card.
    """
    if player.benched:
        raise PlayerOut("You are no part of this game. You can watch, and play in the next.")
    if table.is_blind(player.id):
        raise NotAllowed("Your seat came to this device during the round, so you make no move until the next deal.")


def _consequences(table: Table, game: Game, connections: Connections, now: Moment, announced: bool) -> Events:
    """Yields whatever follows from a change to a table: a game's end or start, a pause, or a renewed public listing."""
    if table.game_on:
        yield from ending.review(table, game)
    if table.game_on:
        yield from lifecycle.pause_if_asked(table)
        yield from idleness.review(table, connections)
    else:
        yield from readiness.review(table, game, connections, now, announced)
    yield from presence.lease_listing(table, game, connections, now)


def _reraise(error: Exception) -> None:
    raise RuleBug("a computer player could not move") from error


@dataclass(frozen=True)
class Referee:
    """Runs the rules. Each method that takes `log` applies new events to the table, and appends them to `log`."""

    games: Games
    max_round_events: int = 20_000
    max_table_events: int = 1_000_000
    match_wait_ms: int = 15_000
    max_name_length: int = 24
    pace: computers.Pace = computers.own_pace
    on_computer_bug: Callable[[Exception], None] = _reraise
    """Called with the error when a computer fails to move. If it returns, the round is void and the game goes on."""

    def open(self, opening: Opening, command: OpenTable | FindMatch, now: Moment, log: list[Event]) -> Table:
        """Opens a table, or opens a match and seats its first player. `execute` seats a match's later players."""
        game = self.games[command.game or next(iter(self.games))]
        steps: list[Command] = []
        if isinstance(command, FindMatch):
            first = matches.opened(game, opening, command, self.match_wait_ms)
        else:
            first = table_opened(game, opening, command)
            steps = [AddPlayer(bot=level) for level in command.bots] + [StartGame()] * command.start
        first.at = now
        table, events = opened(first, self.games), list[Event]([first])
        caller, connections = Caller(OPERATOR if opening.by_key else HOST, now), Connections(online=[HOST])
        if command.name:  # The person who opens a table is seated even if they have locked it.
            opener = AddPlayer(name=command.name, program=command.program, data=command.data, user=command.user)
            self._apply(table, seating.admit(table, game, Caller(HOST, now), opener).events, now, events)
        self._settle(table, now, events, connections)
        for step in steps:
            self.execute(table, step, caller, now, events, connections)
        log += events
        return table

    @staticmethod
    def held_until(table: Table, command: Command, caller: Caller, connections: Connections) -> Moment | None:
        """Returns the moment until which a move must be delayed, or None if it can be made now (rules L2, L3).

        Call this again at that moment, with the same `caller`: another node may have accepted a move from the same
        player meanwhile, which can lengthen the delay.
        """
        return lag.held_until(table, command, caller, connections)

    def execute(
        self,
        table: Table,
        command: Command,
        caller: Caller,
        real_time: int,
        log: list[Event],
        connections: Connections = UNMEASURED,
        past_game: GameSummary | None = None,
    ) -> Outcome:
        """Carries out a command, or refuses it and changes nothing.

        Call `tick` first, so that deadlines which were due before the command arrived have fired (rule T3). `past_game`
        is the summary of the earlier game that the command names, if `table.past_games` no longer has it.
        """
        now, game, revision = table.now(real_time), self.games[table.game], table.revision
        if not isinstance(command, CloseTable):
            _require_not_retired(table)
        if table.manual_clock:
            caller.arrived = now
        if rule := game.moves.get(type(command)):
            player = table.player(caller.viewer)
            if player.benched or player.blind:
                _require_may_move(table, player)
            decision = rule(table, Mover(player, caller.arrived, connections), command)
            if player.away and decision.counts_as_move:
                self._apply(table, idleness.come_back(table, player), now, log)
            self._apply(table, decision.events, now, log, player.id if decision.counts_as_move else None)
        elif isinstance(command, AdvanceClock):
            target = self.clock_target(table, command)
            while self.step_clock(table, target, log):
                pass
            return "ok"
        elif isinstance(command, SetWinner):
            decision = past_games.set_winner(table, command, past_game)
            self._apply(table, decision.events, now, log)
        else:
            decision = self._decide(table, game, caller, command, connections)
            self._apply(table, decision.events, now, log)
        self._settle(table, now, log, connections, revision)
        return decision.outcome

    def _decide(self, table: Table, game: Game, caller: Caller, command: Command, connections: Connections) -> Decision:
        if rule := _TABLE_RULES.get(type(command)) or game.host_commands.get(type(command)):
            return rule(table, game, caller, connections, command)
        if isinstance(command, ChangeTable):
            return configure(table, self.games, command)
        if isinstance(command, FindMatch):
            return matches.join(table, game, caller, command, self.max_name_length)
        raise NotAllowed(f"`{command.route.name}` is no part of {game.title}. Look at the view's `can`.")

    @staticmethod
    def heeds_presence(table: Table) -> bool:
        """Whether someone's going online or offline could change anything at this table now."""
        if table.manual_clock or table.retired or table.closed:
            return False
        waits_for_people = idleness.everyone_away(table) if table.game_on else table.room.auto_start
        return waits_for_people or table.match is not None or table.room.listed

    def heed_presence(self, table: Table, connections: Connections, real_time: int, log: list[Event]) -> None:
        """Applies the rules that depend on who is online, such as dropping a match's offline players."""
        if self.heeds_presence(table):
            now = table.now(real_time)
            ghosts = presence.drop_ghosts(table, connections, now)
            self._apply(table, ghosts, now, log)
            self._settle(table, now, log, connections, announced=bool(ghosts))

    def tick(
        self, table: Table, due_by: int, real_time: int, log: list[Event], connections: Connections = UNMEASURED
    ) -> Moment | None:
        """Fires the deadlines that are due by `due_by`, and returns the moment of the next deadline.

        Their events get the current time, not the time when they were due, so that a late tick cannot start a race in
        the past.
        """
        now, due_by = table.now(real_time), table.now(due_by)
        while (deadline := self._next(table, connections, now)) is not None:
            due = table.moment(deadline[0])
            if due > due_by:
                return due
            if now - max(due, table.time) > OUTAGE_MS:
                self._apply(table, [TimeSkipped()], now, log)
            else:
                self._fire(table, deadline, now, log, connections)
        return None

    def skip(self, table: Table, ms: int, now: Moment, log: list[Event], stall: bool = False) -> None:
        """Takes the last `ms` out of play time, because the service was not reading players' moves then (rule T7)."""
        ms = min(ms, now - table.time)
        is_timed = table.status == "playing" and not table.manual_clock
        if ms > 0 and is_timed and (self._next(table) or (table.round_in_play and table.current.race)):
            self._apply(table, [TimeSkipped(ms, stall)], now, log)

    @staticmethod
    def min_ms_to_deadline(table: Table) -> int:
        """Returns the shortest time from a routine event, such as a pass, to any deadline that the event can set.

        It is 0 while a computer plays, since a computer may answer at once.
        """
        if table.manual_clock or any(player.has_computer and not player.out for player in table.players.values()):
            return 0
        return table.options.idle_ms or NO_DEADLINE_MS

    def next_deadline(self, table: Table) -> Moment | None:
        deadline = self._next(table)
        return None if deadline is None else table.moment(deadline[0])

    def _next(self, table: Table, connections: Connections = UNMEASURED, now: Moment | None = None) -> Deadline | None:
        """Returns the table's next deadline, or None. Pass `connections` and `now` if you will fire the deadline."""
        if table.status != "playing" or table.closed:
            if table.starts_at is None or table.closed:
                return None
            return table.starts_at, partial(
                readiness.end_countdown, table, self.games[table.game], connections, now or table.time
            )
        return min(self._deadlines_in_play(table, connections), key=_DUE, default=None)

    def _deadlines_in_play(self, table: Table, connections: Connections) -> list[Deadline]:
        """Lists every deadline of a game that is being played. Deadlines with the same time fire in list order."""
        game, round_ = self.games[table.game], table.current
        deadlines: list[Deadline] = []
        in_play = round_.result is None
        if in_play:
            if round_.race and round_.race.window_closes_at is not None:
                deadlines.append((round_.race.window_closes_at, partial(game.award, table, connections)))
            deadlines += game.deadlines(table)
        elif table.next_round_at is not None:
            deadlines.append((table.next_round_at, partial(game.deal, table)))
        for player in table.players.values():
            if player.fumbled_until is not None:
                deadlines.append((player.fumbled_until, partial(race.recover, player)))
            computer_plays = player.has_computer and in_play and not player.out
            if computer_plays and (plan := computers.next_cue(table, game, player, self.pace(player))):
                deadlines.append((plan[0], partial(self._computer_move, table, game, player, *plan, connections)))
        if away := idleness.next_away(table):
            due, player, is_stalling = away
            if is_stalling:
                deadlines.append((due, partial(self._end_stalling, table, game, player, connections)))
            else:
                deadlines.append((due, partial(idleness.go_away, player)))
        return deadlines

    def _end_stalling(self, table: Table, game: Game, player: Player, connections: Connections) -> Events:
        yield from idleness.go_away(player)
        if cue := computers.overdue_cue(table, game, player):
            yield from self._computer_move(table, game, player, table.clock, cue, connections)

    def _computer_move(
        self, table: Table, game: Game, player: Player, due: PlayTime, cue: Cue, connections: Connections
    ) -> Events:
        try:
            move = computers.choose(table, game, player, cue)
            mover = Mover(player, table.moment(max(due, table.clock)), connections)
            events = iter(game.moves[type(move)](table, mover, move).events)
            first = next(events)  # Raises if the move has no event. Such a move would otherwise stay due for ever.
        except Exception as error:
            self.on_computer_bug(error)
            yield from game.void(table)
        else:
            first.mover = player.id
            yield first
            yield from events

    def clock_target(self, table: Table, command: AdvanceClock) -> Moment:
        """Returns the moment to which the command moves a manual clock, or refuses the command."""
        _require_not_retired(table)
        if not table.manual_clock:
            raise NotAllowed('This table keeps real time. Open one with `sandbox.clock: "manual"`.')
        if command.advance_ms is None:
            return max(self.next_deadline(table) or table.time, table.time)
        return Moment(table.time + command.advance_ms)

    def step_clock(self, table: Table, target: Moment, log: list[Event]) -> bool:
        """Moves a manual clock one step towards `target`.

        Returns True if it fired a deadline on the way, and False once the clock is at `target`.
        """
        if (deadline := self._next(table)) and (due := table.moment(deadline[0])) <= target:
            self._fire(table, deadline, max(due, table.time), log, UNMEASURED)
            return True
        if target > table.time:
            self._apply(table, [ClockAdvanced()], target, log)
            self._settle(table, target, log, UNMEASURED)
        return False

    def _fire(self, table: Table, deadline: Deadline, now: Moment, log: list[Event], connections: Connections) -> None:
        revision = table.revision
        self._apply(table, deadline[1](), now, log)
        self._settle(table, now, log, connections, revision)

    def _settle(
        self,
        table: Table,
        now: Moment,
        log: list[Event],
        connections: Connections,
        revision_before: int | None = None,
        announced: bool = True,
    ) -> None:
        """Applies the events that follow from a change, such as the end of a game.

        Most checks are skipped if `table.revision` still equals `revision_before`, as it does after most moves.
        """
        if table.closed or table.retired:
            return
        game = self.games[table.game]
        # Count only public events. Otherwise the time at which the round is voided would reveal the hidden ones.
        if table.public_seq - table.round_start_seq >= self.max_round_events and table.round_in_play:
            self._apply(table, game.void(table), now, log)
        if table.revision != revision_before:
            self._apply(table, _consequences(table, game, connections, now, announced), now, log)
        if table.events_stored >= self.max_table_events:
            self._apply(table, lifecycle.retire(table, game), now, log)

    def _apply(
        self, table: Table, events: Iterable[Event], now: Moment, log: list[Event], mover: PlayerId | None = None
    ) -> None:
        try:
            for event in events:
                event.at = now
                if mover:
                    event.mover, mover = mover, None
                if not event.is_routine:
                    _check_transition(table, event)
                apply(table, event, self.games)
                log.append(event)
        # The client must not get this refusal: the table has already changed, and the text may name a hidden card.
        except Refusal as refusal:
            raise RuleBug(f"a rule refused with {refusal.code} after it had accepted") from refusal
