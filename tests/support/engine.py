"""A table on the pure engine, with time passed in, for tests that read like the rules."""

import json
import pickle
import re
from dataclasses import replace

import msgspec
import pytest

from spoons_api.engine.declare import logged
from spoons_api.engine.declare.messages import Caller, Connections
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.declare.units import HOST, OPERATOR
from spoons_api.engine.referee import Opening, Referee
from spoons_api.engine.rules.hosting import transfer_code
from spoons_api.engine.table.cards import DECK
from spoons_api.engine.table.commands import FindMatch, OpenTable
from spoons_api.engine.views import view
from spoons_api.games import GAMES
from spoons_api.schemas.commands import CommandReader
from spoons_api.settings import Settings
from tests.games.records import standings_of

START = 1_800_000_000_000
REFEREE = Referee(GAMES)
COMMANDS = CommandReader(GAMES, Settings())
OPENING = Opening("BCDFGH", "11" * 32, "00" * 32, "http://host")
FAIRNESS = {"lag_credit_ms": 600, "level_lag": False, "min_move_ms": 0, "min_reaction_ms": 100}
NINES = "9H 9S 9C 9D"
REAL_SPOONS = {"spoons": "table"}
SCOREKEEPER = {"spoons": "table", "cards": "table"}
ODD_HANDS = [f"2{suit} 3{suit} 4{suit} 5{suit}" for suit in "CDHS"]


def clone(table):
    """A deep copy, made several times quicker than by `copy.deepcopy`."""
    return pickle.loads(pickle.dumps(table))


def as_viewer(who):
    return {"host": HOST, "key": OPERATOR}.get(who, who)


def plain_view(table, viewer, now):
    """The view as JSON would bring it."""
    return msgspec.to_builtins(view(table, GAMES[table.game], as_viewer(viewer), now))


def show(events, viewer, seq=0):
    """What a viewer is sent of these events, as JSON would bring it."""
    return msgspec.to_builtins(logged.show([*map(logged.logged, events)], as_viewer(viewer), seq))


def cards_in(anything):
    return set(re.findall(r'"((?:10|[2-9AJQK])[SHDC])"', json.dumps(anything)))


def opening(**body):
    return msgspec.convert(body, OpenTable)


class Play:
    """A sandbox, unless `sandbox` is None. People are neither online nor offline until they `come` or `go`."""

    def __init__(self, players=0, start=True, seed=1, deals=(), referee=REFEREE, sandbox=(), by_key=False, **request):
        if sandbox is not None:
            request["sandbox"] = {"seed": seed, "deals": list(deals), **dict(sandbox)}
        self.open(opening(**request), referee, by_key)
        for number in range(players):
            self.do(None, "join", name=f"Player {number + 1}")
        if start:
            self.host("start")

    def open(self, command, referee=REFEREE, by_key=False):
        log = []
        self.take_up(referee.open(replace(OPENING, by_key=by_key), command, START, log), START, log, referee)

    def take_up(self, table, now, log, referee=REFEREE):
        self.table, self.now, self.log, self.referee = table, now, log, referee
        self.connections, self.gone_at = Connections(), {}

    def do(self, caller, command, /, arrived=None, **args):
        self.tick(arrived)
        command = msgspec.convert(args, COMMANDS.kind(self.table.game, command))
        if not isinstance(caller, Caller):
            caller = Caller(as_viewer(caller), arrived or self.now)
        result = self.referee.execute(self.table, command, caller, self.now, self.log, self.connections)
        self.tick()
        return result

    def tick(self, due_by=None):
        self.connections.offline_ms = {who: self.now - at for who, at in self.gone_at.items()}
        if self.gone_at or self.connections.online:
            self.referee.heed_presence(self.table, self.connections, self.now, self.log)
        self.referee.tick(self.table, due_by or self.now, self.now, self.log, self.connections)

    def come(self, *people):
        """These players, or `host`, are online from now on."""
        self.connections.online = {*self.connections.online, *people}
        self.gone_at = {who: at for who, at in self.gone_at.items() if who not in people}
        self.tick()

    def go(self, *people, ago=0):
        """They are offline, and have been for `ago` ms. Joining still counts as being online for its 10 s."""
        self.connections.online = {*self.connections.online} - {*people}
        self.gone_at |= dict.fromkeys(people, self.now - ago)
        self.tick()

    def returning(self, player):
        """The caller who shows the token with which this player left."""
        return Caller(None, self.now, returning=player)

    def refusal(self, caller, command, /, **args):
        """The code with which a command is refused. Every refusal is held to T3 on the way."""
        before, logged = clone(self.table), len(self.log)
        with pytest.raises(Refusal) as refused:
            self.do(caller, command, **args)
        assert (self.table, len(self.log)) == (before, logged)
        return refused.value.code

    def host(self, command, **args):
        return self.do("host", command, **args)

    def wait(self, ms):
        """Time passes with the service running: each deadline fires at its moment, and presence is heeded."""
        end = self.now + ms
        while self.now < end and (self.gone_at or self.connections.online):
            self._wait_until(min(end, self.now + 1000))
            self.tick()
        self._wait_until(end)

    def _wait_until(self, end):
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

    def lose(self, *players):
        """Each in turn takes a letter, by a false grab or by the host's report."""
        for player in players:
            if self.result:
                self.wait(self.table.options.next_round_ms)
            if self.result:
                self.host("deal")
            self.report(player) if self.table.options.spoons == "table" else self.grab(player)

    def change(self, player, by=None, **changes):
        return self.do(by or player, "rename", player=player, **changes)

    def ready(self, *players):
        for player in players:
            self.change(player, ready=True)

    def leave(self, *players):
        for player in players:
            self.do(player, "leave", player=player)

    def code(self, caller, seat):
        return transfer_code(self.table, self.do(caller, "transfer", seat=seat))

    def results(self, *fields):
        """These fields of each result in the latest `game_over`."""
        results = self.events(None, "game_over")[-1]["results"]
        return [tuple(result[field] for field in fields) for result in results]

    def standings(self, *fields):
        return [tuple(row[field] for field in fields) for row in standings_of(self)["players"]]

    @property
    def countdown_ms(self):
        starts_at = self.view()["starts_at"]
        return starts_at and starts_at - self.now

    def report(self, loser, number=None, **args):
        return self.host("report", round=number or self.table.rounds_dealt, loser=loser, **args)


class Match(Play):
    def __init__(self, first, *others, **wish):
        self.open(FindMatch(first, **wish))
        for name in others:
            self.seek(name, **wish)

    def seek(self, name, **wish):
        self.tick()
        command, caller = FindMatch(name, **wish), Caller(None, self.now)
        return self.referee.execute(self.table, command, caller, self.now, self.log, self.connections)

    def seated(self, field):
        return [player[field] for player in self.view()["players"]]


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


def lobby(players=3, options=None, **room):
    """A table that is no sandbox, and so can be listed. One letter puts a player out."""
    return Play(players, start=False, sandbox=None, room=room, options={"word": "X", **(options or {})})


def playing(players=3, options=None, **room):
    table = lobby(players, options, **room)
    table.host("start")
    return table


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
