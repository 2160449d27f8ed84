"""Wrong requests, from every kind of caller and in every state: which refusal comes first is part of the API."""

from .games import DEALT_FOUR, DECK, NINES

SETUPS = (
    *({"game": game} for game in ("snap", 3)),
    {"preset": "wild"},
    {"game": "spit", "preset": "party"},
    {"game": "spit", "options": {"word": "PIG"}},
    {"game": "spit", "options": {"word": 3, "wrap": 3}},
    {"game": "spoons", "options": {"wrap": False}},
    {"game": "spoons", "options": {"spit_ms": 1}},
    *({"options": options} for options in (3, {"colour": "red"}, {"word": "A B"}, {"decks": 3}, {"peek": "yes"})),
    *({"options": {"idle_ms": ms}} for ms in (5, -1, 1.5, "1000")),
    {"options": {"peek": True, "passing_stops": True}},
    {"options": {"peek": True, "spoons": "table"}},
    {"options": {"cards": "table"}},
    {"options": {"pickup": "sometimes", "next_round_ms": 60_001}},
    {"colour": "red"},
)
OPENINGS = (
    *("{", "[]", {"name": ""}, {"name": "x" * 25}, {"name": 3}, {"start": True}, {"bots": ["genius"]}),
    *({"bots": ["easy"] * 14}, {"game": "spit", "bots": ["easy"] * 3}, {"join_url": "https://a.test/"}),
    {"bots": ["easy"], "options": {"spoons": "table"}},
    *({"sandbox": sandbox} for sandbox in ({"clock": "slow"}, {"seed": "one"})),
    *(
        {"game": game, "bots": ["easy"] * seats, "start": True, "sandbox": {"deals": [deal]}}
        for game, seats, deal in (
            ("spoons", 3, {"hands": {"p1": NINES[:3]}}),
            ("spoons", 3, {"hands": {"p1": NINES, "p2": NINES, "p3": NINES}}),
            ("spoons", 3, {"stock": ["1X"]}),
            ("spoons", 3, {"cards": {"p1": DECK[:26], "p2": DECK[26:]}}),
            ("spit", 2, DEALT_FOUR),
            ("spit", 2, {"cards": {"p1": DECK[:26], "p2": DECK[27:]}}),
        )
    ),
)
BAD_MOVES = (
    *(("draw", body) for body in ({"round": 9}, {"round": 0}, {"slot": 1})),
    *(("pass", body) for body in ({}, {"card": "ZZ"}, {"card": "9h"}, {"card": 9, "round": "1"})),
    *(("grab", body) for body in ({}, {"round": 9}, {"round": 1, "reaction_ms": "quick"})),
    *(("slap", body) for body in ({}, {"round": 9})),
    *(("peek", {}), ("unpeek", {}), ("back", {}), ("back", {"round": 9})),
    *(("play", body) for body in ({}, {"slot": 6, "centre": "p1"}, {"slot": 1, "centre": "p9"})),
    *(("play", body) for body in ({"slot": 1, "centre": "p1"}, {"slot": 1, "centre": "p1", "card": "9D"})),
    *(("slide", body) for body in ({"from": 1}, {"from": 1, "to": 2}, {"from": 1, "to": 1})),
)
BAD_COMMANDS = (
    *(("POST", "players", body) for body in ({}, {"name": " ash "}, {"bot": "genius"}, {"name": "G", "guest": True})),
    ("POST", "players", {"bot": "easy", "guest": True}),
    *(("PATCH", "players/p1", {"name": name}) for name in ("WREN", "")),
    ("PATCH", "players/p9", {"name": "Nobody"}),
    ("DELETE", "players/p9", None),
    ("POST", "players/p9/return", {}),
    *(("PATCH", "", {"order": order}) for order in (["p1"], ["p1", "p1", "p2"], ["one"])),
    *(("POST", "start", body) for body in ({"fill_to": 14}, {"level": "genius"}, "{")),
    *(("POST", "deal", {"round": number}) for number in (9, 0)),
    ("POST", "pause", {"now": True}),
    ("POST", "clock", {"advance_ms": 60_001}),
    *(("PUT", "rounds/1/result", body) for body in ({}, {"loser": "p1", "reason": "void"}, {"loser": "p9"})),
    ("PUT", "rounds/9/result", {"loser": "p1"}),
)
BAD_READS = ("hand", "events?after=x", "events?wait=-1", "scorecard?game=0", "rounds/0", "rounds/1", "rounds/x", "nope")


def opening(s):
    for body in (*SETUPS, *OPENINGS):
        assert s.call(None, "POST", "/v1/tables", body)["status"] >= 400, body
    s.call(None, "POST", "/v1/tables", {}, "short")
    for method, path in (
        ("GET", "/v1/tables/BBBBBB"),
        ("POST", "/v1/tables/x/draw"),
        ("GET", "/v2"),
        ("PUT", "/v1/tables"),
    ):
        s.call("wrong", method, path)


def _by_a_player_and_the_host(s):
    for name, body in BAD_MOVES:
        s.call("p2", "POST", name, body)
        s.take("send", "p1", {"type": name, "id": name, **body})
    for command in BAD_COMMANDS:
        s.call("host", *command)
    s.call("p2", "POST", "draw", {})
    s.call("host", "PATCH", "", {"options": {"next_round_ms": 3000}})


def _by_everyone(s):
    for who in (None, "wrong", "host", "p2"):
        for name, body in BAD_MOVES[::3]:
            s.call(who, "POST", name, body)
        for command in BAD_COMMANDS[::2]:
            s.call(who, *command)
        for path in BAD_READS:
            s.call(who, "GET", path)
    for socket in ("spectator", "host", "p2"):
        for frame in ("{", "[]", {"type": "dance", "id": [1]}, {"type": "pass"}, {"type": "back", "key": 3}):
            s.take("send", socket, frame)
    s.take("hello", "wrong", "wrong", {})
    s.take("hello", "bad", None, {"after": -1})
    s.call("p1", "POST", "back", {}, "once")
    s.call("p1", "POST", "back", {}, "once")
    s.call("p1", "POST", "draw", {}, "once")


def at_spoons(s):
    s.open(2, [DEALT_FOUR] * 2, options={"word": "X", "passing_stops": True, "idle_ms": 0})
    s.listen(None, "host", "p1", "p2", views=False)
    for body in SETUPS:
        s.call("host", "PATCH", "", body)
    for command in ("start", "pause", "resume", "deal"):
        s.call("host", "POST", command, {})
    _by_a_player_and_the_host(s)
    s.join("Kit")
    s.post("host", "start")
    _by_a_player_and_the_host(s)
    _by_everyone(s)
    for command in ("start", "deal", "resume", "pause", "pause", "deal"):
        s.call("host", "POST", command, {})
    s.call(None, "POST", "players", {"name": "Late"})
    _by_a_player_and_the_host(s)
    s.post("host", "resume")
    s.post("p1", "draw")
    s.call("p1", "POST", "draw", {})
    s.post("p1", "grab", round=1)
    _by_a_player_and_the_host(s)
    s.post("p3", "grab", round=1)
    s.advance(250)
    _by_a_player_and_the_host(s)
    s.advance()
    _by_a_player_and_the_host(s)
    s.play(5)
    _by_a_player_and_the_host(s)


def at_real_spoons(s):
    s.open(2, options={"spoons": "table"})
    s.listen("p1", views=False)
    _by_a_player_and_the_host(s)
    s.join("Kit")
    s.post("host", "start")
    _by_a_player_and_the_host(s)


def at_spit(s):
    s.open(2, game="spit", options={"idle_ms": 0})
    s.listen("p1", views=False)
    _by_a_player_and_the_host(s)
    s.post("host", "start")
    s.advance()
    _by_a_player_and_the_host(s)
    s.post("host", "pause")
    _by_a_player_and_the_host(s)
    s.post("host", "rematch")
    for body in SETUPS:
        s.call("host", "PATCH", "", body)


REFUSALS = (opening, at_spoons, at_real_spoons, at_spit)
