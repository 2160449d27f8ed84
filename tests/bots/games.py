"""Games between computers on the pure engine, and the strategies that the tests share."""

import json
import runpy
import shlex
from pathlib import Path

import msgspec

from spoons_api.bots.arena.match import Entrant, Match
from spoons_api.bots.arena.tournament import table_setup
from spoons_api.engine.declare.logged import logged
from spoons_api.engine.declare.messages import Caller
from spoons_api.engine.declare.units import HOST
from spoons_api.engine.referee import Opening, Referee
from spoons_api.engine.table.cards import DECK
from spoons_api.engine.table.commands import AdvanceClock
from spoons_api.games import GAMES
from tests.support import node
from tests.support.engine import opening

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
SUDDEN_DEATH = ("--option", "word=S")

RANGES = {
    "easy": {"pace": (1100, 1700), "notice": (650, 1000)},
    "standard": {"pace": (700, 1100), "notice": (450, 700)},
    "expert": {"pace": (350, 600), "notice": (300, 480)},
}
"""As the rules give them, and so not taken from the code under test."""

FOUR_NINES = ["9S", "9H", "9D", "9C"]
SHORT_GAME = [
    {
        "hands": {"p1": ["KS", "KH", "KD", "2C"], "p2": [*FOUR_NINES[:3], "3C"], "p3": ["JS", "JH", "10S", "10H"]},
        "stock": ["3S", "4S", "5S", "9C", "6S", "7S", "8S"],
    },
    {"hands": {"p2": FOUR_NINES}},
]
"""Deals for sudden death between three. p1 passes a few cards, and then p2 has four nines."""
_RUN = ["5S", "7S", "6S", "10S", "9S", "8S", "4S"]
SHORT_SPIT = {"cards": {"p1": _RUN, "p2": [card for card in DECK if card not in _RUN]}}
"""p1 has three piles and one card to spit, on which they all go in a run."""

spoons_strategy = runpy.run_path(EXAMPLES / "my_bot.py")["play"]
_choose_in_spit = runpy.run_path(EXAMPLES / "play_spit.py")["choose"]


def javascript_bot():
    return "exec:" + shlex.join([node.program(), str(EXAMPLES / "my_bot.mjs")])


def spit_strategy(view):
    move, body = _choose_in_spit(view)
    return move and {"type": move, **body}


def played(players, seed=1, game="spoons", preset=None, equal_pace=False, **options):
    """A finished arena game. Each of `players` is a level or a strategy."""
    seats = [Entrant(f"p{number}", plays) for number, plays in enumerate(players, 1)]
    match = Match(table_setup(game, preset, options), seats, seed, "BCDFGH", equal_pace)
    match.play()
    return match


def standings(outcome):
    """The rows that a run of the `arena` fixture printed, by strategy."""
    status, out, err = outcome
    assert status == 0, err
    return {row["strategy"]: row for row in json.loads(out)["standings"]}


class Computers:
    """A table of computers under the service's own referee, one moment at a time."""

    def __init__(self, levels, seed=1, deals=(), **request):
        self.referee, self.log = Referee(GAMES), []
        request |= {"bots": levels, "start": True, "sandbox": {"seed": seed, "clock": "manual", "deals": list(deals)}}
        self.table = self.referee.open(Opening("BCDFGH", "", "", ""), opening(**request), 0, self.log)
        self.game = GAMES[self.table.game]

    def moments(self):
        while self.table.status != "finished":
            assert self.table.rounds_dealt < 500, "the game does not end"
            yield
            self.referee.execute(self.table, AdvanceClock(), Caller(HOST, 0), 0, self.log)

    def finish(self):
        for _ in self.moments():
            pass
        return self

    def finish_round(self):
        for _ in self.moments():
            if self.table.current.result:
                break
        return msgspec.to_builtins(self.table.current.result)


def results(log):
    return [msgspec.to_builtins(event.result) for event in log if event.type == "round_ended"]


def as_sent(log):
    return [{"at": event.at, "type": event.type, **logged(event).shown} for event in log]


def pass_times(events, player):
    """How long each of a player's passes took, from the draw before it."""
    times, drew_at = [], None
    for event in events:
        if event["type"] == "card_drawn" and event["player"] == player:
            drew_at = event["at"]
        elif event["type"] == "card_passed" and event["player"] == player:
            times.append(event["at"] - drew_at)
    return times


def grab_stamps(round_results, player):
    """A player's stamps in the races that someone else began."""
    return [grab["ms"] for result in round_results for grab in result["grabs"][1:] if grab["player"] == player]


def within(times, bounds):
    return bool(times) and bounds[0] <= min(times) and max(times) <= bounds[1]
