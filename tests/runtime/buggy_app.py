"""The real service with bugs planted in it. Each strikes only at a table whose word names it."""

import os

from spoons_api.engine.registry import by_name
from spoons_api.games.spoons import Spoons
from spoons_api.games.spoons.computer import SpoonsComputer
from spoons_api.games.spoons.moves import HandFull, Pass
from spoons_api.settings import Settings
from spoons_api.web.app import create_app
from spoons_api.web.socket.incoming import Incoming


class BuggyComputer(SpoonsComputer):
    def choose(self, situation):
        if situation.options.word == "ILLEGAL" and situation.cue == "pass" and situation.round["number"] == 1:
            return Pass("KH")
        return super().choose(situation)


class BuggySpoons(Spoons):
    computer = BuggyComputer()

    def deadlines(self, table):
        if table.options.word == "TIMER" and table.current.trash:
            raise HandFull(f"p2 holds {table.current.seats['p2'].hand}")
        return ()


def refuse(job, refusal, refuse=Incoming.refuse):
    if job._id == 666:
        raise RuntimeError("a bug in a refusal")
    refuse(job, refusal)


Incoming.refuse = refuse
app = create_app(Settings.read(os.environ), by_name(BuggySpoons()))
