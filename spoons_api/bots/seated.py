"""Plays a strategy at a live table, at a built-in computer's speed. It sees only what the API shows to its seat."""

import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import msgspec

from ..client import Client, Event, Move, Refused, Strategy, View
from ..client.types import GameOverEvent, Player
from ..engine.declare.logged import ShownEvent
from ..engine.declare.units import GameName, Level, PlayerId
from ..engine.parts.computer import Situation, Tempo
from ..engine.rules.computers import delay_ms
from ..engine.table.chance import Chance, secret_from_seed
from ..games import GAMES
from . import strategies
from .pacing import ANY_MOVE, Pacer, too_early

LONG_POLL_SECONDS = 25
PRESENCE_SECONDS = 5
"""How often a bot that is waiting for people to be ready checks which of them are still online."""


def _monotonic_ms() -> int:
    return int(time.monotonic() * 1000)


def _other_people(view: View) -> list[Player]:
    """Returns the people who would play in the next game, leaving out computers and other programs."""
    humans = (each for each in view["players"] if each["kind"] == "human")
    return [each for each in humans if not (each["program"] or each["left"] or each["sitting_out"])]


class SeatedBot:
    def __init__(
        self, client: Client, plays: Level | Strategy, clock: Callable[[], int] = _monotonic_ms, seed: int | None = None
    ) -> None:
        """`plays` is the name of a built-in level, or a bot author's strategy."""
        self._client, self._clock = client, clock
        self._plays: Level | Strategy = plays
        self._pace: Level = plays if isinstance(plays, str) else strategies.PACE
        self._secret = secrets.token_hex(32) if seed is None else secret_from_seed(seed)
        self._chance = Chance(self._secret, "moves")
        self._pacer = Pacer()
        self._game_over: GameOverEvent | None = None
        self._events: list[ShownEvent] = []
        """The events of the current round."""
        self._new_events: list[Event] = []
        """The events since the author's strategy was last asked for a move."""
        self._timers: dict[tuple[str, Tempo], tuple[int, int]] = {}
        """For each cue (see `pacing.py`) and its kind of delay: when the cue first appeared, and when to act on it."""

    def wait_for_a_game(self) -> None:
        """Waits until a game with this bot in it starts. Polls meanwhile, because a match drops offline players."""
        while (view := self._client.view)["status"] in ("lobby", "finished") or self._me()["benched"]:
            me, between_games = self._me(), view["status"] in ("lobby", "finished")
            # If the host has made this bot sit out, saying that it is ready would end the sitting out.
            can_vote = between_games and view["room"]["auto_start"] and not me["sitting_out"]
            if can_vote and me["ready"] != (ready := self._should_be_ready()):
                with suppress(Refused):  # The game may have just begun. Any other problem also fails the next poll.
                    self._client.api.rename_player(view["id"], me["id"], ready=ready)
            self.listen(PRESENCE_SECONDS if can_vote and _other_people(view) else LONG_POLL_SECONDS)

    def _me(self) -> Player:
        return next(player for player in self._client.view["players"] if player["id"] == self._client.player)

    def _should_be_ready(self) -> bool:
        """Whether most of the people who are online are ready. This way the bot neither forces nor blocks a start.

        With no people at the table the bot is ready at once, unless a match is still waiting for more players.
        """
        view = self._client.view
        if people := _other_people(view):
            presence = self._client.api.get_presence(view["id"])["players"]
            online = {player for player, seen in presence.items() if seen["online"]}
            votes = [person["ready"] for person in people if person["ready"] or person["id"] in online]
            return 2 * sum(votes) > len(votes)
        return self._me()["ready"] or view["status"] == "finished" or view["starts_at"] is None

    def play(self) -> list[str]:
        """Plays until a game ends, and returns the winners' ids.

        The winners come from the `game_over` event, because the view may already show the next game.
        """
        self._game_over = None
        self.listen(0)
        while not self._game_over and self._client.view["status"] != "finished":
            if self._client.view["status"] == "lobby":  # A rematch has cut the game short.
                self.wait_for_a_game()
            elif (due := self.next_due()) is None:
                self.listen()
            elif due > (now := self._clock()):
                self.listen((due - now) / 1000)
            else:
                self.act()
        if self._game_over:
            return [result["player"] for result in self._game_over["results"] if result["won"]]
        return self._client.view["winners"]

    def listen(self, seconds: float = LONG_POLL_SECONDS) -> None:
        for event in self._client.poll(seconds):
            if event["type"] == "round_dealt":
                self._events, self._timers = [], {}
            elif event["type"] == "game_over":
                self._game_over = event
            elif event["type"] == "player_away" and event["player"] == self._client.player:
                print("spoons: the strategy has not moved in time, so a computer plays until it does.", file=sys.stderr)
            self._events.append(ShownEvent(dict(event)))
            if not isinstance(self._plays, str):
                self._new_events.append(event)

    def next_due(self) -> int | None:
        """Starts a timer for each new cue in the view. Returns when to call `act`, or None if the bot has no move."""
        view, now = self._client.view, self._clock()
        cues = GAMES[GameName(view["game"])].computer.cues_in_view(view["round"], view["you"])
        if not cues and view["you"] and view["you"]["can"] and not isinstance(self._plays, str):
            cues = {ANY_MOVE: "pace"}
        self._timers = {
            (cue, tempo): self._timers.get((cue, tempo)) or (now, now + delay_ms(self._pace, tempo, self._chance))
            for cue, tempo in cues.items()
        }
        return self._pacer.next_ask(self._due_times(), view["seq"])

    def _due_times(self) -> dict[str, int]:
        return {cue: due for (cue, _), (_, due) in self._timers.items()}

    def act(self) -> None:
        view, now, due_times = self._client.view, self._clock(), self._due_times()
        cue = min(due_times, key=due_times.__getitem__)
        self._pacer.asked(now, view["seq"])
        self._client.acknowledge()
        move = self._choose(cue)
        if move is None or too_early(move["type"], due_times, now):
            return
        answered = move["type"] if move["type"] in due_times else cue
        timer = next(timer for timer in self._timers if timer[0] == answered)
        seen_at, _ = self._timers.pop(timer)
        if strategies.is_press(view["game"], move):
            move = cast(Move, {**move, "reaction_ms": self._clock() - seen_at})
        try:
            self._client.move(move)
        except Refused as refusal:
            if refusal.status not in (409, 422):
                raise
            self.listen(0)
            # If the table has changed since the view, a 409 only means that the move came too late.
            if refusal.status == 422 or self._client.view["seq"] == view["seq"]:
                raise strategies.illegal(move, refusal.code, refusal.detail, view) from None
        else:
            self.listen(0)

    def _choose(self, cue: str) -> Move | None:
        view = self._client.view
        if not isinstance(self._plays, str):
            events, self._new_events = self._new_events, []
            return strategies.ask(self._plays, strategies.with_events(view, events))
        game, round_, you = GAMES[GameName(view["game"])], view["round"], view["you"]
        assert round_ and you and you["player"], "only a seat in a round has a cue"
        options = msgspec.convert(view["options"], game.types.options)
        memory = game.computer.recall(self._events, PlayerId(you["player"]))
        mood = Chance(self._secret, f"mood {round_['number']}")
        move = game.computer.choose(Situation(cue, options, round_, you, memory, self._plays, self._chance, mood))
        fields = {name: value for name, value in msgspec.to_builtins(move).items() if value is not None}
        return cast(Move, {"type": move.route.name, **fields})
