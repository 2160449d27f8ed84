"""The web client's console code, run in Node against a real server, over a network that the test controls."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.evening.desks import REAL
from tests.support import node

UNREACHABLE = {"code": "unreachable", "detail": "The network is down."}


@contextmanager
def javascript():
    """Yields a function that gives console.mjs an order, and returns its answer."""
    argv = [node.program(), str(Path(__file__).with_name("console.mjs"))]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def order(**fields):
            print(json.dumps(fields), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield order


class Console:
    """One page. Its requests wait until the test carries them, and its stream until the test lets it catch up."""

    def __init__(self, order, table, name, browser=None):
        self._order, self.table, self.name = order, table, name
        self._browser = f"{table.id} {browser or name}"
        self.online = True
        self.open()
        self.settle()

    def _do(self, what, **fields):
        state = self._order(do=what, page=self.name, **fields)
        self.tally, self.listed, self.ways = state.get("tally"), state.get("listed"), state["ways"]
        self.taps, self.call = state["taps"], state["call"]

    def open(self):
        """Loads the page afresh. The answer to a request that is under way is never seen."""
        self._seq = None
        self._do("open", browser=self._browser)

    def hear(self):
        """The stream catches up, with a snapshot if it is new or far behind."""
        if not self.online:
            return
        page = self._seq is not None and self.table.get("host", f"events?after={self._seq}")
        if not page or page.status == 410:
            view, events = self.table.view("host"), []
        elif page["events"]:
            view, events = page["table"], page["events"]
        else:
            return
        self._seq = view["seq"]
        self._do("see", view=view, events=events)

    def deliver(self):
        """The waiting request reaches the server. Returns the server's answer, which the page has not had yet."""
        method, path, body, key = map(self.call.get, ("method", "path", "body", "key"))
        return self.table.request(method, "host", path.lstrip("/"), body, key=key)

    def carry(self, loses_answer=False):
        """Carries the waiting request, or prompts another try if there is none."""
        if not self.call:
            return self._do("send")
        answer = self.deliver() if self.online else None
        if not answer or loses_answer:
            return self._do("answer", problem=UNREACHABLE)
        return self._do("answer", **{"problem" if answer.status >= 400 else "body": answer.body})

    def settle(self):
        """Goes online, and stays until nothing more can be sent."""
        self.online = True
        self.hear()
        self._do("send")
        for _ in range(1000):
            if not self.call:
                return
            self.carry()
        raise AssertionError(f"{self.name} never comes to rest")

    def hear_other_tab(self):
        self._do("reload")

    def deal(self):
        self._do("deal")

    def report(self, loser, round_=None, reason="no_spoon"):
        outcome = {"loser": loser, "reason": reason if loser else "void"}
        self._do("report", round=round_ or self.line["round"], outcome=outcome)

    def score(self, *losers):
        """A round for each, dealt first unless one is in play."""
        for loser in losers:
            if self.line["outcome"]:
                self.deal()
            self.report(loser)

    def apply(self, way):
        assert self.ways[way], self.ways
        self._do("apply", way=way)

    def let_go(self):
        self._do("letGo", taps=self.listed[:1])

    @property
    def line(self):
        return self.tally["lines"][-1]

    @property
    def letters(self):
        return {player["id"]: player["letters"] for player in self.tally["players"]}


def started(api, players=4, **options):
    table = api.open(options=REAL | options)
    for number in range(players):
        table.post("host", "players", name=f"Guest {number + 1}", guest=True).ok()
    table.post("host", "start").ok()
    return table


def losers(table, game=1):
    return [row["loser"] for row in table.get(None, f"scorecard?game={game}")["rounds"]]
