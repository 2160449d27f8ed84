"""A game of every mode."""

NINES = ["9H", "9S", "9C", "9D"]
NEARLY = {"hands": {"p1": ["9H", "9S", "9C", "KD"]}, "stock": ["2C", "5D", "3S", "9D"]}
DEALT_FOUR = {"hands": {"p1": NINES}}
DECK = [rank + suit for suit in "CDHS" for rank in (*"A23456789", "10", *"JQK")]


def classic(s):
    s.open(3, options={"word": "ab"})
    s.start()
    s.play(70)
    s.read_records()


def party(s):
    s.open(3, [NEARLY, DEALT_FOUR], preset="party", options={"word": "X"}, name="Host", join_url="https://a.test/{id}")
    s.start()
    s.move("p2", "grab", round=1)
    s.move("p2", "grab", round=1)
    s.play(40)
    s.read_records()


def family_with_computers(s):
    s.open(1, preset="family", options={"word": "Z", "next_round_ms": 0}, bots=["easy", "expert"])
    s.start(fill_to=5, level="standard")
    s.play(60)
    s.read_records()


def computers_alone(s):
    s.open(options={"word": "PI", "peek": True, "decks": 2}, bots=["easy", "standard", "expert", "expert"], start=True)
    s.listen(None)
    for _ in range(25):
        s.advance(4000)
        s.look()
    s.read_records()


def peek(s):
    s.open(4, [NEARLY, DEALT_FOUR], options={"peek": True, "word": "X", "idle_ms": 0})
    s.start()
    s.move("p2", "grab", round=1)
    s.move("p2", "unpeek")
    for move in ("peek", "peek", "unpeek", "peek"):
        s.move("p3", move)
    s.play(60, rounds=2)
    s.read_records()


def races(s):
    s.open(4, [DEALT_FOUR] * 4, options={"alert": "silent"})
    s.start()
    s.move("p3", "grab", round=1)
    s.move("p1", "grab", round=1)
    s.post("host", "deal", round=2)
    s.post("host", "deal", round=2)
    s.move("p2", "grab", round=1)
    s.move("p1", "grab", round=2)
    s.advance(400)
    for who, claim in (("p2", 390), ("p3", -1), ("p3", 0), ("p4", 9000), ("p1", 1)):
        s.move(who, "grab", round=2, reaction_ms=claim)
        s.look()
    s.post("host", "pause")
    s.advance(5000)
    s.move("p2", "draw")
    s.post("host", "resume")
    s.play(12, rounds=4)
    s.read_records()


def thirteen_players(s):
    s.open(13, [NEARLY], options={"word": "X"})
    s.call(None, "POST", "players", {"name": "One too many"})
    s.start()
    s.play(12, rounds=1)
    s.read_records()


def going_away_and_coming_back(s):
    s.open(3, options={"idle_ms": 3000})
    s.start()
    s.play(25, ["p1", "p3"])
    assert s.view()["players"][1]["away"]
    s.move("p2", "back")
    s.play(2)
    for wake in (lambda: s.move("p1", "back"), lambda: s.post("host", "resume"), lambda: None):
        while s.advance(1000)["status"] != "paused":
            pass
        s.look()
        wake()
        s.play(2)
    s.read_records()


def joining_late_and_leaving(s):
    s.open(3, [DEALT_FOUR] * 3, options={"late_join": True, "word": "ABC"})
    s.start()
    s.play(9, rounds=1)
    s.join("Late")
    s.post("host", "players", bot="easy")
    s.advance()
    s.join("Later")
    s.move("p6", "draw")
    s.must("p2", "PATCH", "players/p2", {"name": "Renamed"})
    s.must("host", "PATCH", "", {"order": ["p3", "p1", "p6", "p2", "p5", "p4"]})
    s.post(None, "transfers/redeem", code=s.ask_for_code("p2"))
    s.must("p3", "DELETE", "players/p3")
    for gone in ("p2", "p3"):
        s.take("send", gone, {"type": "ping"})
        s.call(gone, "GET", "")
        s.sockets.remove(gone)
        s.people.remove(gone)
    s.people.append("p2'")
    s.play(15, rounds=3)
    s.post("host", "rematch")
    s.read_records()


def real_spoons(s):
    s.open(4, options={"spoons": "table", "word": "AB", "late_join": True})
    s.start()
    s.play(3)
    s.move("p1", "grab", round=1)
    s.call("host", "POST", "players", {"bot": "easy"})
    s.report(1, "p2")
    s.report(1, "p2")
    s.call("host", "PUT", "rounds/1/result", {"loser": "p3"})
    s.report(1, "p3", correct=True, reason="false_grab")
    s.post("host", "deal")
    s.report(2, None)
    s.join("Late")
    s.post("host", "deal", round=3)
    s.post("host", "pause")
    s.report(3, "p3")
    s.post("host", "resume")
    s.post("host", "deal")
    s.look()
    for loser in ("p3", "p9"):
        s.call("host", "PUT", "rounds/4/result", {"loser": loser})
    s.move("p3", "draw")
    s.report(3, "p1", correct=True)
    s.post("host", "deal")
    s.must("host", "DELETE", "players/p5")
    s.people.remove("p5")
    s.read_records()


def real_cards_with_guests(s):
    s.open(1, options={"spoons": "table", "cards": "table", "word": "X"})
    for name in ("Gran", "Grandad"):
        s.post("host", "players", name=name, guest=True)
    s.start()
    s.move("p1", "draw")
    s.report(1, "p2")
    s.post("host", "deal")
    s.report(2, "p1")
    s.look()
    s.report(2, "p3", correct=True)
    s.look()
    s.report(2, None, correct=True)
    s.post("host", "deal")
    s.report(3, "p3")
    s.post("host", "rematch")
    s.post("host", "start")
    s.call("host", "PUT", "rounds/3/result", {"loser": "p1", "correct": True})
    s.report(4, "p1")
    s.read_records()


def spit(s):
    s.open(2, game="spit", options={"max_rounds": 1, "spit_ms": 500})
    s.start()
    s.move("p1", "slap", round=1)
    s.move("p1", "slap", round=1)
    s.play(120)
    s.read_records()


def spit_won_outright(s):
    deal = {"cards": {"p1": DECK[:3], "p2": DECK[3:]}}
    s.open(2, [deal], game="spit", options={"wrap": False, "spit_ms": 100})
    s.start()
    s.advance()
    s.move("p1", "play", slot=5, centre="p1")
    s.move("p1", "slide", **{"from": 5, "to": 4})
    s.play(60, rounds=1)
    s.read_records()


def spit_against_a_computer(s):
    s.open(game="spit", name="Ash", bots=["easy"], options={"idle_ms": 2000})
    s.start()
    s.play(40)
    s.play(10, [])
    s.read_records()


def spit_between_computers(s):
    s.open(game="spit", bots=["expert", "standard"], options={"max_rounds": 3}, start=True)
    s.listen(None, views=False)
    for _ in range(40):
        s.advance(4000)
    s.read_records()


def rematches_and_switching_game(s):
    s.open(3, [DEALT_FOUR] * 2, preset="party", options={"word": "X", "idle_ms": 9000})
    s.start()
    s.play(12)
    s.post("host", "rematch")
    s.post("host", "rematch")
    s.call("host", "PATCH", "", {"game": "spit"})
    s.must("host", "DELETE", "players/p3")
    s.people.remove("p3")
    s.must("host", "PATCH", "", {"game": "spit", "options": {"wrap": False}})
    s.post("host", "start")
    s.play(6)
    s.post("host", "rematch")
    s.must("host", "PATCH", "", {"game": "spoons", "preset": "family", "options": {"decks": None}})
    s.post("host", "start", fill_to=3)
    s.play(4)
    s.read_records()
    s.must("host", "DELETE", "")
    s.take("send", "p1", {"type": "ping"})
    s.call("host", "GET", "")


GAMES = (
    *(classic, party, family_with_computers, computers_alone, peek, races, thirteen_players),
    *(going_away_and_coming_back, joining_late_and_leaving, real_spoons),
    *(real_cards_with_guests, spit, spit_won_outright, spit_against_a_computer, spit_between_computers),
    rematches_and_switching_game,
)
