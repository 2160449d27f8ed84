"""What the recorded games are written with: a table that notes every step, and people who play at it."""

import random

NAMES = ("Ash", "Wren", "Zoë 🥄", "<b>Kit</b>", *(f"Player {number}" for number in range(5, 14)))


class Script:
    def __init__(self, visit, seed):
        self.visit, self.seed, self.random = visit, seed, random.Random(seed)
        self.steps = []
        self.people = []
        self.sockets = []
        self._seen = {}

    def take(self, *step):
        answer = self.visit.take(step)
        self.steps.append((step, answer))
        return answer

    def call(self, who, method, path, body=None, key=None):
        return self.take("request", who, method, path if path.startswith("/") else f"~/{path}".rstrip("/"), body, key)

    def must(self, *request):
        answer = self.call(*request)
        assert answer["status"] < 300, (request, answer)
        return answer["body"]

    def post(self, who, path, **body):
        return self.must(who, "POST", path, body)

    def view(self, who=None):
        """Unrecorded: it is for choosing the next step."""
        return self.visit.request(who, "GET", "~", None, None)["body"]

    def ask_for_code(self, who):
        """Unrecorded, since a transfer's code is different in every run."""
        return self.visit.request(who, "POST", "~/transfers", {"seat": who}, None)["body"]["code"]

    def open(self, people=0, deals=(), key=None, **body):
        sandbox = {"seed": self.seed, "clock": "manual", **({"deals": deals} if deals else {})}
        if "token" in self.must(None, "POST", "/v1/tables", {**body, "sandbox": sandbox}, key):
            self.people.append("p1")
        for _ in range(people):
            self.join(NAMES[len(self.people)])

    def join(self, name):
        self.people.append(self.post(None, "players", name=name)["player"])

    def listen(self, *viewers, **hello):
        for who in viewers:
            self.sockets.append(who or "spectator")
            self.take("hello", self.sockets[-1], who, hello)

    def start(self, **body):
        self.listen(None)
        self.listen(*self.people[:2])
        self.listen("host", *self.people[2:4], views=False)
        self.post("host", "start", **body)
        self.look()

    def advance(self, ms=None):
        return self.post("host", "clock", **({} if ms is None else {"advance_ms": ms}))["table"]

    def report(self, number, loser, **body):
        return self.must("host", "PUT", f"rounds/{number}/result", {"loser": loser, **body})

    def look(self):
        """Everyone catches up, in each way that there is."""
        for who in (None, "host", *self.people):
            page = self.call(who, "GET", f"events?after={self._seen.get(who, 0)}")
            self._seen[who] = (page["body"] if page["status"] == 200 else self.must(who, "GET", ""))["seq"]
        self.call(self.random.choice(["host", *self.people]), "GET", "hand")
        for socket in self.sockets:
            self.take("send", socket, {"type": "ping"})

    def read_records(self):
        self.look()
        view = self.must(None, "GET", "")
        for who in (None, "host", *self.people[:1]):
            self.call(who, "GET", "scorecard")
            self.call(who, "GET", "rounds/1")
        for number in range(1, view["game_number"] + 2):
            self.call(None, "GET", f"scorecard?game={number}")
        for number in range(2, (view["round"] or {"number": 3})["number"] + 2):
            self.call(None, "GET", f"rounds/{number}")
        for path in ("scorecard.html", "qr.svg", "events", "events?after=0", f"events?after={view['seq'] + 5}"):
            self.call(None, "GET", path)
        self.take("hello", "resuming", None, {"after": max(0, view["seq"] - 3)})
        self.take("hello", "resuming from the start", "host", {"after": 0, "views": False})

    def move(self, who, name, **body):
        if who in self.sockets and self.random.random() < 0.5:
            return self.take("send", who, {"type": name, "id": len(self.steps), **body})
        return self.call(who, "POST", name, body)

    def play(self, turns, people=None, rounds=None):
        """People take turns at random, and time passes, until the game ends, or so many turns or rounds have."""
        people = self.people if people is None else people
        for _ in range(turns):
            view = self.view()
            over = view["round"]["phase"] == "over"
            if view["status"] == "finished" or (over and view["round"]["number"] == rounds):
                break
            if over:
                self.look()
                self.advance()
                continue
            moved = [self._act(who) for who in self.random.sample(people, len(people))]
            self.advance(self.random.randrange(40, 300) if any(moved) else 900)
        self.look()

    def _act(self, who):
        view = self.view(who)
        you, number = view["you"], view["round"]["number"]
        can = you["can"]
        if press := next((name for name in ("grab", "slap") if name in can), None):
            self.advance(self.random.randrange(60, 260))
            claim = {"reaction_ms": self.random.randrange(50, 500)} if self.random.random() < 0.8 else {}
            return self.move(who, press, round=number, **claim)
        if "peek" in can and (you["four_of_a_kind"] or self.random.random() < 0.4):
            return self.move(who, "peek")
        if "unpeek" in can and self.random.random() < 0.2:
            return self.move(who, "unpeek")
        if "pass" in can:
            ranks = [card[:-1] for card in you["hand"]]
            return self.move(who, "pass", card=min(you["hand"], key=lambda card: ranks.count(card[:-1])))
        if "draw" in can:
            return self.move(who, "draw", round=number)
        if "play" in can:
            return self.move(who, "play", **self.random.choice(you["plays"]))
        if "slide" in can:
            slots = view["round"]["seats"][who]["slots"]
            if uncovering := [slide for slide in you["slides"] if slots[slide["from"] - 1]["count"] > 1]:
                return self.move(who, "slide", **uncovering[0])
        return None
