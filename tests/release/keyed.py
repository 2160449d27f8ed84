"""Every kind of command, each with an idempotency key, in the ways that people write them."""

from .games import DECK, NINES

RUDE_CODE_KEY = "a-key-for-a-rude-room-code-1678"
"""The release derives a room code from it that later versions do not give out."""


def _keyed(s, who, method, path, **body):
    return s.must(who, method, path, body, f"a-key-long-enough-for-a-join-{len(s.steps)}")


def spoons(s):
    deal = {"hands": {"p1": ["9h", "9♠", *NINES[2:]]}, "stock": ["TD", "2C"], "dealer": "p1"}
    options = {"word": "pig", "decks": None, "peek": True, "idle_ms": 0}
    s.open(0, [deal], "a-key-long-enough-for-an-opening", name=" Ash  B ", preset="family", options=options)
    _keyed(s, None, "POST", "players", name="Zoe\u0308 🥄")
    _keyed(s, None, "POST", "players", name="Kit", guest=False)
    _keyed(s, "host", "POST", "players", bot="easy")
    _keyed(s, "host", "POST", "players", bot="Expert", name="Robot")
    _keyed(s, "p2", "PATCH", "players/p2", name="Wren")
    _keyed(s, "host", "PATCH", "players/p3", name="Kat")
    _keyed(s, "host", "PATCH", "", order=["p1", "p3", "p2", "p4", "p5"])
    _keyed(s, "host", "PATCH", "", preset="party", options={"passing_stops": False, "decks": 1})
    _keyed(s, "host", "PATCH", "")
    _keyed(s, "host", "POST", "start", fill_to=6, level="easy")
    _keyed(s, "p1", "POST", "draw")
    _keyed(s, "p1", "POST", "pass", card="10♦")
    _keyed(s, "p1", "POST", "draw", round=1)
    s.listen("p1")
    s.take("send", "p1", {"type": "pass", "id": 1, "key": "on a socket", "card": "2c", "round": 1})
    for move in ("peek", "unpeek", "back"):
        _keyed(s, "p3", "POST", move)
    for who, claim in (("p1", {}), ("p2", {"reaction_ms": 120})):
        _keyed(s, who, "POST", "peek", round=1)
        _keyed(s, who, "POST", "grab", round=1, **claim)
    _keyed(s, "host", "POST", "clock", advance_ms=100)
    for command in ("clock", "pause", "resume", "rematch", "start"):
        _keyed(s, "host", "POST", command)


def real_spoons(s):
    s.open(key=RUDE_CODE_KEY, options={"spoons": "table", "cards": "table"}, join_url="https://a.test/{id}")
    s.join("Ash")
    for name in ("Gran", "Grandad"):
        _keyed(s, "host", "POST", "players", name=name, guest=True)
    _keyed(s, "host", "POST", "players/p1/token")
    _keyed(s, "host", "POST", "start")
    _keyed(s, "host", "PUT", "rounds/1/result", loser="p1")
    _keyed(s, "host", "PUT", "rounds/1/result", loser="p2", reason="false_grab", correct=True)
    _keyed(s, "host", "POST", "deal", round=2)
    _keyed(s, "host", "PUT", "rounds/2/result", loser=None, correct=False)
    _keyed(s, "host", "POST", "deal")


def spit(s):
    deal = {"cards": {"p1": DECK[:26], "p2": DECK[26:]}}
    setup = {"game": "spit", "name": "Ash", "bots": ["easy"], "start": True, "options": {"max_rounds": None}}
    s.open(0, [deal], "a-key-long-enough-for-a-game-of-spit", **setup)
    _keyed(s, "p1", "POST", "slap", round=1, reaction_ms=200)
    for guarded in (False, True):
        while not (view := s.view("p1"))["you"]["plays"]:
            s.advance()
        play = view["you"]["plays"][0]
        guard = {"card": view["round"]["seats"]["p1"]["slots"][play["slot"] - 1]["top"], "round": 1}
        _keyed(s, "p1", "POST", "play", **play, **(guard if guarded else {}))
    while not (you := s.view("p1")["you"])["slides"]:
        s.post("p1", "play", **you["plays"][0]) if you["plays"] else s.advance()
    _keyed(s, "p1", "POST", "slide", **you["slides"][0])
    _keyed(s, "host", "POST", "rematch")
    _keyed(s, "host", "PATCH", "", game="spoons")


KEYED = (spoons, real_spoons, spit)
