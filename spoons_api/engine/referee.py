"""The one door to the rules: commands and the passing of time go in, events come out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, Protocol

from . import lifecycle, presence, race, seating
from .chance import secret_from_seed
from .evolve import evolve, opened
from .game import AnyGame
from .messages import HOST, Command, Decision, Event, Events, Json, internal
from .refusal import Refusal
from .setup import choose_options, configure
from .table import AnyTable, Player

OUTAGE_MS = 5000
_DUE = itemgetter(0)

_TABLE_COMMANDS: dict[str, Callable[[AnyTable, AnyGame, Command], Decision]] = {
    "join": seating.join,
    "rename": seating.rename,
    "leave": seating.leave,
    "replace_token": seating.replace_token,
    "start": lifecycle.start,
    "deal": lifecycle.deal,
    "pause": lifecycle.pause,
    "resume": lifecycle.resume,
    "rematch": lifecycle.rematch,
    "close": lifecycle.close,
}

Plan = tuple[int, Callable[[], Command]]
"""The play time at which a computer next acts, and how to get its move then."""


class Computers(Protocol):
    def plan(self, table: AnyTable, game: AnyGame, player: Player) -> Plan | None:
        """Must depend on the table alone, so that a reload or a second node changes nothing."""


@dataclass(frozen=True)
class Opening:
    """What a new table needs from the outside world."""

    id: str
    secret: str
    token_secret: str
    origin: str


@dataclass(frozen=True)
class Referee:
    """Every method that takes `log` applies what happens to the table and appends it there."""

    games: Mapping[str, AnyGame]
    computers: Computers
    max_round_events: int = 20_000
    max_table_events: int = 1_000_000

    def open(self, opening: Opening, request: Json, now: int, log: list[Event]) -> AnyTable:
        game = self.games[request.get("game", next(iter(self.games)))]
        sandbox = request.get("sandbox")
        deals = sandbox.get("deals", []) if sandbox else []
        details = {
            "id": opening.id,
            "game": game.name,
            "options": choose_options(game, {}, request, deals),
            "secret": secret_from_seed(sandbox["seed"]) if sandbox and "seed" in sandbox else opening.secret,
            "token_secret": opening.token_secret,
            "origin": opening.origin,
            "join_url": request.get("join_url"),
            "sandbox": None
            if sandbox is None
            else {"game": game.name, "deals": deals, "manual_clock": sandbox.get("clock") == "manual"},
        }
        events = [Event("table_opened", {}, hidden=details, only=[], at=now)]
        table = opened(events[0])
        joins = [{"name": request["name"]}] if "name" in request else []
        for args in joins + [{"bot": level} for level in request.get("bots", ())]:
            self.execute(table, Command("join", args, HOST, now), now, events)
        if request.get("start"):
            self.execute(table, Command("start", {}, HOST, now), now, events)
        log += events
        return table

    def execute(self, table: AnyTable, command: Command, now: int, log: list[Event]) -> Any:
        """Carries out a command and returns its result. `tick` up to its arrival first (T3)."""
        now = table.now(now)
        if table.manual_clock:
            command.arrived = now
        if command.name == "clock":
            return self._advance(table, command.args.get("advance_ms"), log)
        game = self.games[table.game]
        if command.name in game.moves:
            player = table.players[command.caller or ""]
            decision = game.moves[command.name](table, player, command)
            if player.away and decision.shows_presence:
                self._apply(table, presence.come_back(table, player), now, log)
            self._apply(table, decision.events, now, log, player.id if decision.shows_presence else None)
        else:
            decision = self._decide(table, game, command)
            self._apply(table, decision.events, now, log)
        self._settle(table, now, log)
        return decision.result

    def _decide(self, table: AnyTable, game: AnyGame, command: Command) -> Decision:
        if command.name in _TABLE_COMMANDS:
            return _TABLE_COMMANDS[command.name](table, game, command)
        if command.name in game.host_commands:
            return game.host_commands[command.name](table, command)
        if command.name == "configure":
            return configure(table, self.games, command)
        if command.name == "back":
            return Decision(presence.come_back(table, table.players[command.caller or ""]))
        raise Refusal("not_allowed", f"`{command.name}` is no part of {game.name.title()}. Look at the view's `can`.")

    def tick(self, table: AnyTable, due_by: int, now: int, log: list[Event]) -> int | None:
        """Fires the deadlines that are due by `due_by`, and returns the moment of the next.

        They happen `now`, not when they were due: a late tick must not start a race in the past.
        """
        now, due_by = table.now(now), table.now(due_by)
        while (deadline := self._next(table)) is not None:
            due = deadline[0] + table.clock_offset
            if due > due_by:
                return due
            if now - max(due, table.time) > OUTAGE_MS:
                self._apply(table, [internal("time_skipped")], now, log)
            else:
                self._apply(table, deadline[1](), now, log)
                self._settle(table, now, log)
        return None

    def next_deadline(self, table: AnyTable) -> int | None:
        deadline = self._next(table)
        return None if deadline is None else deadline[0] + table.clock_offset

    def _next(self, table: AnyTable) -> tuple[int, Callable[[], Iterable[Event]]] | None:
        if table.status != "playing" or table.closed:
            return None
        game, round_ = self.games[table.game], table.current
        deadlines: list[tuple[int, Callable[[], Iterable[Event]]]] = []
        in_play = round_.result is None
        if in_play:
            if round_.race and round_.race.window_closes_at is not None:
                deadlines.append((round_.race.window_closes_at, partial(game.award, table)))
            deadlines += game.deadlines(table)
        elif table.next_round_at is not None:
            deadlines.append((table.next_round_at, partial(game.deal, table)))
        idlest: Player | None = None
        idle_since = table.clock + 1
        for player in table.players.values():
            if player.fumbled_until is not None:
                deadlines.append((player.fumbled_until, partial(race.recover, player)))
            if player.level or player.away or player.left:
                if in_play and not player.out and (plan := self.computers.plan(table, game, player)):
                    deadlines.append((plan[0], partial(self._computer_move, table, game, player, plan)))
            elif player.owing_since is not None and player.owing_since < idle_since:
                idlest, idle_since = player, player.owing_since
        if idlest and table.options["idle_ms"]:
            deadlines.append((idle_since + table.options["idle_ms"], partial(presence.go_away, idlest)))
        return min(deadlines, key=_DUE) if deadlines else None

    def _computer_move(self, table: AnyTable, game: AnyGame, player: Player, plan: Plan) -> Events:
        command = plan[1]()
        command.arrived = max(plan[0], table.clock) + table.clock_offset
        events = iter(game.moves[command.name](table, player, command).events)
        first = next(events, None)
        if first is None:
            raise RuntimeError(f"a computer's `{command.name}` did nothing, so it would be due for ever")
        first.mover = player.id
        yield first
        yield from events

    def _advance(self, table: AnyTable, advance_ms: int | None, log: list[Event]) -> str:
        if not table.manual_clock:
            raise Refusal("not_allowed", 'This table keeps real time. Open one with `sandbox.clock: "manual"`.')
        target = table.time + advance_ms if advance_ms is not None else max(self.next_deadline(table) or 0, table.time)
        while (deadline := self._next(table)) and (due := deadline[0] + table.clock_offset) <= target:
            moment = max(due, table.time)
            self._apply(table, deadline[1](), moment, log)
            self._settle(table, moment, log)
        if target > table.time:
            self._apply(table, [internal("clock_advanced")], target, log)
            self._settle(table, target, log)
        return "ok"

    def _settle(self, table: AnyTable, now: int, log: list[Event]) -> None:
        """What follows from any change, whatever caused it."""
        if table.closed:
            return
        if changes := presence.pause_or_resume(table):
            self._apply(table, changes, now, log)
        # Only public events count here, or the moment of the void would betray hidden ones.
        if table.public_seq - table.round_start_seq >= self.max_round_events and table.round_in_play:
            self._apply(table, self.games[table.game].void(table), now, log)
        if table.events_stored >= self.max_table_events:
            self._apply(table, [Event("table_closed", {})], now, log)

    def _apply(
        self, table: AnyTable, events: Iterable[Event], now: int, log: list[Event], mover: str | None = None
    ) -> None:
        for event in events:
            event.at = now
            if mover:
                event.mover, mover = mover, None
            evolve(table, event, self.games)
            log.append(event)
