"""Twins: two games that differ only in a secret must look the same, on every channel, to whoever may not know it."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from spoons_api.engine.table.cards import DECK
from tests.support.api import KeepAliveApi
from tests.support.engine import NINES, ODD_HANDS

READS = ("", "hand", "events?presence=true", "events?after=999", "scorecard", "scorecard.html", "rounds/1")
BY_THE_CLOCK = ("heartbeat", "presence")
"""When these frames come depends on real time. What presence holds is compared as the long poll gives it."""


class Witness:
    """Everything that one viewer is told, without the room code, the starting time and the count of its own kind."""

    def __init__(self, table, viewer):
        self.table, self.viewer = table, viewer
        self.socket = table.socket(viewer, presence=True)
        snapshot = self.socket.receive()
        self.began = snapshot["table"]["now"]
        self.account = [[self._as_text(snapshot)]]
        """What the viewer was told at first, and then after each step."""

    def look(self, probes):
        self.socket.send(type="marker")  # Its refusal comes after all that was sent before.
        told = [frame for frame in self.socket.until("reply") if frame["type"] not in BY_THE_CLOCK]
        resumed = self.table.socket(self.viewer, after=0)
        told.append(resumed.receive())
        resumed.close()
        answers = [self.table.get(self.viewer, path) for path in READS]
        answers += [self.table.post(self.viewer, path, **body) for path, body in probes]
        assert all(answer.status >= 400 for answer in answers[len(READS) :]), "a probe changed the game"
        told += [(answer.status, answer.headers["Content-Length"], answer.body) for answer in answers]
        self.account.append([*map(self._as_text, told)])

    def _as_text(self, told):
        text = json.dumps(told).replace(self.table.id, "CODE")
        text = re.sub(r'"spectators": \d+', '"spectators"', text)
        text = re.sub(r'"kept_until": \d+', '"kept_until"', text)  # It is in real time, on a manual clock too.
        text = re.sub(r"<time .*?</time>", "<time>", text)  # A printout's date.
        return re.sub(r"\b\d{13}\b", lambda moment: str(int(moment[0]) - self.began), text)


def witnessed(table, script, viewers, probes=()):
    with closing(KeepAliveApi(table.api.port)) as api:
        witnesses = [Witness(table.via(api), viewer) for viewer in viewers]
        for who, path, body in script:
            if who:
                table.via(api).post(who, path, **body).ok()
            for witness in witnesses:
                witness.look(probes)
    assert table.view()["round"]["result"] is None
    return {witness.viewer: witness.account for witness in witnesses}


def before_the_last_step(accounts):
    return {viewer: account[:-1] for viewer, account in accounts.items()}


def assert_only_these_can_tell(one, other, *knowing):
    for viewer in one:
        if viewer in knowing:
            assert one[viewer] != other[viewer], "the twins do not differ, so this test shows nothing"
        else:
            assert one[viewer] == other[viewer], f"{viewer} can tell the twins apart"


def wait(ms):
    return "host", "clock", {"advance_ms": ms}


def stock_without(*hands):
    return [card for card in DECK if card not in " ".join(hands).split()]


LAP = [("p1", "draw", {}), ("p1", "pass", {"card": "AS"}), ("p2", "pass", {"card": "AS"}), wait(500)]
EVERYONE = (None, "host", "p1", "p2", "p3")


@pytest.mark.parametrize(
    "options", [{}, {"spoons": "table"}, {"peek": True}, {"ends": "first_out", "next_dealer": "loser"}], ids=str
)
def test_another_players_hand_four_of_a_kind_included(api, options):
    twins = [
        witnessed(
            api.dealt(ODD_HANDS[0], hand, ODD_HANDS[1], stock="AS", **options),
            LAP,
            EVERYONE,
            [("pass", {"card": "KH"})],
        )
        for hand in (NINES, "6C 7C 8C QC")
    ]
    assert_only_these_can_tell(*twins, "p2")


def test_the_order_of_the_stock(api):
    rest = stock_without(*ODD_HANDS[:3], "AS KS QS")
    twins = [
        witnessed(api.dealt(*ODD_HANDS[:3], stock=" ".join(stock)), [*LAP, ("p1", "draw", {})], EVERYONE)
        for stock in (["AS", "KS", "QS", *rest], ["AS", "QS", "KS", *rest[::-1]])
    ]
    assert_only_these_can_tell(*twins, "p1")


def test_the_card_that_a_neighbour_passes_to_someone_else(api):
    twins = [
        witnessed(api.dealt(*ODD_HANDS[:3]), [("p1", "draw", {}), ("p1", "pass", {"card": card})], EVERYONE)
        for card in ("2C", "3C")
    ]
    assert_only_these_can_tell(*twins, "p1", "p2")


@pytest.mark.parametrize("options", [{}, {"spoons": "table"}, {"peek": True}], ids=str)
def test_without_a_stock_a_passed_card_until_all_have_passed(api, options):
    deal = {"hands": {"p1": ["AS", "AH", "KS", "QS"], "p2": ["KH", "KD", "QH", "AD"], "p3": ["QD", "QC", "AC", "KC"]}}

    def game(card):
        table = api.open(3, True, options={"stock": False, **options}, sandbox={"clock": "manual", "deals": [deal]})
        script = [("p1", "pass", {"card": card}), ("p2", "pass", {"card": "QH"}), wait(500)]
        script.append(("p3", "pass", {"card": "AC"}))
        return witnessed(table, script, EVERYONE, [("pass", {"card": "2C"}), ("draw", {})])

    twins = game("KS"), game("QS")
    assert_only_these_can_tell(*map(before_the_last_step, twins), "p1")
    assert_only_these_can_tell(*twins, "p1", "p2")


def test_grabs_under_peek(api):
    def script(grabbing):
        def grab(player):
            return (player if grabbing else None), "grab", {"round": 1}

        return [
            *(("p3", "peek", {}), ("p3", "unpeek", {}), ("p1", "peek", {}), ("p2", "peek", {})),
            *(wait(900), grab("p1"), wait(300), grab("p2"), wait(250), *LAP[:2], wait(3700)),
            ("p4", "back", {}),
        ]

    probes = [("pass", {"card": "KH"})]
    twins = [
        witnessed(
            api.dealt(NINES, *ODD_HANDS[:3], stock="AS", peek=True, idle_ms=5000),
            script(grabbing),
            (*EVERYONE, "p4"),
            probes,
        )
        for grabbing in (True, False)
    ]
    assert_only_these_can_tell(*twins, "p1", "p2")
    assert "player_away" in json.dumps(twins[0]["p4"])


def test_a_grab_under_peek_neither_wakes_a_long_poll_nor_changes_a_refusal(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], peek=True)
    seq, refused = table.view("p2")["seq"], table.post("p2", "grab", round=1).body
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(table.get, "p2", f"events?after={seq}&wait=30")
        table.get("p2", f"events?after={seq}&wait=0.2").ok()
        table.post("p1", "peek").ok()
        table.post("p1", "grab", round=1).ok()
        assert table.post("p2", "grab", round=1).body == refused
        table.post("p1", "draw").ok()
        assert [event["type"] for event in waiting.result()["events"]] == ["card_drawn"]


@pytest.mark.parametrize("stack_equal", [False, True])
def test_face_down_cards_in_spit_even_for_their_owner(api, stack_equal):
    shown = {
        0: "4S",
        2: "9S",
        5: "9H",
        9: "9D",
        14: "9C",
        15: "3S",
        26: "KS",
        28: "KH",
        31: "KD",
        35: "KC",
        40: "JS",
        41: "7H",
    }
    face_down = [card for card in DECK if card not in shown.values()]

    stack = [("p2", "slide", {"from": 1, "to": 4}), ("p2", "slide", {"from": 4, "to": 3})] if stack_equal else []
    uncover = ("p1", "slide", {"from": 5, "to": 1})

    def game(hidden):
        rest = iter(hidden)
        cards = [shown.get(place) or next(rest) for place in range(52)]
        sandbox = {"clock": "manual", "deals": [{"cards": {"p1": cards[:26], "p2": cards[26:]}}]}
        script = [wait(1500), ("p1", "play", {"slot": 1, "centre": "p1"}), ("p2", "slap", {"round": 1}), *stack]
        probes = [("play", {"slot": 2, "centre": "p1", "card": face_down[0]}), ("play", {"slot": 3, "centre": "p2"})]
        table = api.open(2, True, game="spit", options={"stack_equal": stack_equal}, sandbox=sandbox)
        return witnessed(table, [*script, uncover], EVERYONE[:4], probes)

    twins = game(face_down), game(face_down[::-1])
    assert_only_these_can_tell(*map(before_the_last_step, twins))
    assert_only_these_can_tell(*twins, *EVERYONE)


def test_no_token_appears_in_any_view_event_or_log_line(api, server):
    table = api.dealt(*ODD_HANDS[:3], stock="AS")
    accounts = witnessed(table, LAP, EVERYONE)
    everything = json.dumps(accounts) + server.output
    assert [token for token in table.tokens.values() if token in everything] == []
