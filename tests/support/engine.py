"""A table on the pure engine, with time passed in, for tests that read like the rules."""

import copy

import msgspec
import pytest

from spoons_api.engine.declare import logged
from spoons_api.engine.declare.messages import Caller, Connections
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.declare.units import HOST
from spoons_api.engine.referee import Opening, Referee
from spoons_api.engine.table.cards import DECK
from spoons_api.engine.table.commands import OpenTable
from spoons_api.engine.views import view
from spoons_api.games import GAMES
from spoons_api.schemas.commands import CommandReader
from spoons_api.settings import Settings

START = 1_800_000_000_000
REFEREE = Referee(GAMES)
COMMANDS = CommandReader(GAMES, Settings())
OPENING = Opening("BCDFGH", "11" * 32, "00" * 32, "http://host")
FAIRNESS = {"lag_credit_ms": 600, "level_lag": False, "min_move_ms": 0, "min_reaction_ms": 100}
NINES = "9H 9S 9C 9D"
ODD_HANDS = [f"2{suit} 3{suit} 4{suit} 5{suit}" for suit in "CDHS"]


def as_viewer(who):
    return HOST if who == "host" else who


def plain_view(table, viewer, now):
    """The view as JSON would bring it."""
    return msgspec.to_builtins(view(table, GAMES[table.game], as_viewer(viewer), now))


def show(events, viewer, seq=0):
    """What a viewer is sent of these events, as JSON would bring it."""
    return msgspec.to_builtins(logged.show([*map(logged.logged, events)], viewer, seq))


def opening(**body):
    return msgspec.convert(body, OpenTable)


class Play:
    def __init__(self, players=0, start=True, seed=1, deals=(), referee=REFEREE, bots=(), sandbox=(), **request):
        self.referee, self.now, self.log, self.connections = referee, START, [], Connections()
        request |= {"bots": bots, "sandbox": {"seed": seed, "deals": list(deals), **dict(sandbox)}}
        self.table = referee.open(OPENING, opening(**request), self.now, self.log)
        for number in range(players):
            self.do(None, "join", name=f"Player {number + 1}")
        if start:
            self.host("start")

    def do(self, caller, command, /, arrived=None, **args):
        self.tick(arrived)
        command = msgspec.convert(args, COMMANDS.kind(self.table.game, command))
        caller = Caller(as_viewer(caller), arrived or self.now)
        result = self.referee.execute(self.table, command, caller, self.now, self.log, self.connections)
        self.tick()
        return result

    def tick(self, due_by=None):
        self.referee.tick(self.table, due_by or self.now, self.now, self.log, self.connections)

    def refusal(self, caller, command, /, **args):
        """The code with which a command is refused. Every refusal is held to T3 on the way."""
        before, logged = copy.deepcopy(self.table), len(self.log)
        with pytest.raises(Refusal) as refused:
            self.do(caller, command, **args)
        assert (self.table, len(self.log)) == (before, logged)
        return refused.value.code

    def host(self, command, **args):
        return self.do("host", command, **args)

    def wait(self, ms):
        """Time passes with the service running, so each deadline fires at its own moment."""
        end = self.now + ms
        while (due := self.referee.next_deadline(self.table)) is not None and due <= end:
            self.now = max(self.now, due)
            self.tick()
        self.now = end

    def outage(self, ms):
        self.now += ms
        self.tick()

    def stall(self, ms):
        """The server reads nothing for a while, and its players stay connected."""
        self.now += ms
        self.referee.skip(self.table, ms, self.now, self.log, stall=True)

    def view(self, viewer=None):
        return plain_view(self.table, viewer, self.now)

    def you(self, player):
        return self.view(player)["you"]

    def events(self, viewer=None, *types):
        return [event for event in show(self.log, viewer, 0) if not types or event["type"] in types]

    def players(self, flag):
        return [player["id"] for player in self.view()["players"] if player[flag]]

    @property
    def status(self):
        return self.view()["status"]

    @property
    def round(self):
        return self.view()["round"]

    @property
    def result(self):
        return self.round["result"]

    @property
    def letters(self):
        return [player["letters"] for player in self.view()["players"]]

    def grab(self, player, **args):
        return self.do(player, "grab", **{"round": self.table.rounds_dealt, **args})

    def slap(self, player, **args):
        return self.do(player, "slap", **{"round": self.table.rounds_dealt, **args})

    def hand_on(self, player):
        """Draws if need be, and passes on the newest card."""
        if "draw" in self.you(player)["can"]:
            self.do(player, "draw")
        if self.result is None:
            self.do(player, "pass", card=self.you(player)["hand"][-1])

    def lap(self):
        """One card goes from the stock to the trash, and no hand changes."""
        seats = list(self.round["seats"])
        first = seats.index(self.round["dealer"])
        for player in seats[first:] + seats[:first]:
            if self.result is None:
                self.hand_on(player)

    def report(self, loser, number=None, **args):
        return self.host("report", round=number or self.table.rounds_dealt, loser=loser, **args)


def body_for(move, view, index=0):
    """One of the bodies with which a move that the view offers can be made."""
    you = view["you"]
    if move == "pass":
        return {"card": you["hand"][index % len(you["hand"])]}
    if move in ("play", "slide"):
        return you[move + "s"][index % len(you[move + "s"])]
    return {"round": view["round"]["number"]}


def spoons_deal(*hands, stock=""):
    return {"hands": {f"p{n}": hand.split() for n, hand in enumerate(hands, 1)}, "stock": stock.split()}


def dealt(*hands, stock="", **options):
    """Spoons, with these hands in each of the first rounds."""
    return Play(len(hands), deals=[spoons_deal(*hands, stock=stock)] * 30, options=options)


def nobody_close(players=3, **options):
    return dealt(*ODD_HANDS[:players], **options)


def p1_has_nines(players=3, **options):
    return dealt(NINES, *ODD_HANDS[: players - 1], **options)


def spit_deal(p1, p2):
    """`p1` is that player's whole share, in dealing order. `p2` begins the other, and the rest follows."""
    p1, p2 = p1.split(), p2.split()
    return {"cards": {"p1": p1, "p2": p2 + [card for card in DECK if card not in p1 + p2]}}


def spit(p1, p2, **options):
    return Play(2, game="spit", deals=[spit_deal(p1, p2)], options=options)
