"""Spit on the real server."""

from concurrent.futures import ThreadPoolExecutor

from spoons_api.games.spit.state import fits
from tests.support.engine import spit_deal


def spit_table(api, **sandbox):
    return api.open(2, True, game="spit", sandbox={"clock": "manual", **sandbox})


def test_two_clients_racing_for_one_centre_pile_never_corrupt_it(api):
    # Each has a seven in slot 1, and p1 spits a six: only one of the sevens can land.
    deal = spit_deal("7S KS KH 6S", "7H QS QH")
    with ThreadPoolExecutor(2) as pool:
        for _ in range(25):
            table = spit_table(api, deals=[deal])
            table.advance()
            racing = [pool.submit(table.post, player, "play", slot=1, centre="p1") for player in ("p1", "p2")]
            won, lost = sorted((future.result() for future in racing), key=lambda answer: answer.status)
            winner = won["table"]["you"]["player"]
            assert lost.problem == (409, "does_not_fit")
            assert table.view()["round"]["centre"]["p1"] == {"top": {"p1": "7S", "p2": "7H"}[winner], "count": 2}


def test_two_clients_playing_flat_out_leave_a_log_in_which_every_card_fits(api):
    table = spit_table(api, seed=3)

    def play_until_stuck(player):
        view = table.view(player)
        while True:
            slots = view["round"]["seats"][player]["slots"]
            slides = [slide for slide in view["you"]["slides"] if slots[slide["from"] - 1]["count"] > 1]
            if not view["you"]["plays"] + slides:
                return
            table.post(player, "play" if view["you"]["plays"] else "slide", **(view["you"]["plays"] + slides)[0])
            view = table.view(player)

    with ThreadPoolExecutor(2) as pool:
        while table.advance(1500)["round"]["phase"] == "playing":
            list(pool.map(play_until_stuck, ("p1", "p2")))
    assert table.socket("p2").move("slap", round=1, reaction_ms=200)["result"] == "queued"
    assert sum(table.advance()["round"]["result"]["cards"].values()) == 52

    tops, plays = {}, 0
    for event in table.get(None, "rounds/1")["events"]:
        if event["type"] == "cards_spat":
            tops |= event["cards"]
        elif event["type"] == "card_played":
            assert fits(event["card"], tops[event["centre"]], wrap=True)
            tops[event["centre"]], plays = event["card"], plays + 1
    assert plays >= 15
    assert table.get(None, "scorecard")["rounds"][0]["claimed_by"] == "p2"
    assert "cards</b>" in table.get(None, "scorecard.html").body


def test_each_wrong_move_has_its_own_code_and_changes_nothing(api):
    table = spit_table(api, deals=[spit_deal("7S KS KH 2S", "")])
    table.advance()
    before = table.view("p1")
    refusals = [
        table.post("p1", "play", slot=1, centre="p1"),
        table.post("p1", "play", slot=4, centre="p1"),
        table.post("p1", "play", slot=1, centre="p7"),
        table.post("p1", "play", slot=6, centre="p1"),
        table.post("p1", "slide", **{"from": 1, "to": 2}),
        table.post("p1", "draw"),
    ]
    codes = ["does_not_fit", "slot_empty", "invalid", "invalid", "slot_taken", "not_allowed"]
    assert ([refusal.problem[1] for refusal in refusals], table.view("p1")) == (codes, before)


def test_a_table_can_play_one_game_and_then_the_other(api):
    table = spit_table(api)
    table.post("host", "rematch").ok()
    table.request("PATCH", "host", "", {"game": "spoons", "preset": "family"}).ok()
    assert table.post("host", "start", fill_to=3)["table"]["round"]["dealer"] == "p1"
    assert [table.get(None, f"scorecard?game={n}")["game"] for n in (1, 2)] == ["spit", "spoons"]
