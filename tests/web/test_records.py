"""Scorecards, replays and sandbox tables."""

from tests.support.engine import NINES, ODD_HANDS


def played_by_computers(api, **request):
    table = api.open(**request, start=True)
    while table.advance(60_000)["status"] != "finished":
        pass
    return table


def without_times(events):
    return [{**event, "at": event["at"] - events[0]["at"]} for event in events]


def test_a_scorecard_has_each_rounds_result_dealer_and_letters(api):
    table = played_by_computers(api, bots=["easy", "standard", "expert"], sandbox={"seed": 2, "clock": "manual"})
    card, view = table.get(None, "scorecard").ok(), table.view()
    assert (card["players"], card["winner"]) == (view["players"], view["winner"])
    assert [round_["number"] for round_ in card["rounds"]] == list(range(1, view["round"]["number"] + 1))
    assert card["rounds"][-1] == {
        "in_game": view["round"]["number"],
        "ended_at": table.events(None, view["seq"] - 3)[0]["at"],
        "dealt_in": list(view["round"]["seats"]),
        "number": view["round"]["number"],
        "dealer": view["round"]["dealer"],
        "letters": {player["id"]: player["letters"] for player in view["players"]},
        **view["round"]["result"],
    }
    assert table.get(None, "rounds/1")["result"]["hands"] == card["rounds"][0]["hands"]


def test_the_printed_scorecard_keeps_names_as_text(api):
    table = api.dealt(*ODD_HANDS[:3])
    table.request("PATCH", "p1", "players/p1", {"name": "<script>x</script>"}).ok()
    table.post("p1", "grab", round=1).ok()
    page = table.get(None, "scorecard.html").body
    assert "&lt;script&gt;x" in page and "<script>x" not in page and "false grab" in page


def test_a_replay_shows_every_card_but_only_once_the_round_is_over(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], stock="KS", peek=True)
    for who, path, body in (
        ("p1", "draw", {}),
        ("p1", "pass", {"card": "KS"}),
        ("p1", "peek", {}),
        ("p1", "grab", {"round": 1}),
    ):
        table.post(who, path, **body).ok()
    assert table.get("host", "rounds/1").problem == (409, "round_not_over")
    table.post("host", "rematch").ok()
    replay = table.get(None, "rounds/1").ok()
    assert (replay["deal"]["hands"]["p1"], replay["deal"]["stock"][0]) == (NINES.split(), "KS")
    assert [event["card"] for event in replay["events"] if "card" in event] == ["KS"] * 3
    assert [event["type"] for event in replay["events"][-2:]] == ["spoon_taken", "round_ended"]


def test_a_replays_deal_can_be_played_again(api):
    for request in ({"bots": ["expert"] * 12, "options": {"word": "X"}}, {"game": "spit", "bots": ["easy", "expert"]}):
        number = 2 if "game" in request else 1
        deal = played_by_computers(api, **request, sandbox={"seed": 1, "clock": "manual"}).get(
            None, f"rounds/{number}"
        )["deal"]
        again = api.open(**request, start=True, sandbox={"seed": 2, "clock": "manual", "deals": [deal]})
        again.post("host", "rematch").ok()
        assert again.get(None, "rounds/1")["deal"] == deal


def test_a_deal_after_a_reorder_and_an_exit_is_played_again_by_seating_its_hands_in_their_order(api):
    table = api.open(4, options={"word": "X"}, sandbox={"seed": 1, "clock": "manual"})
    table.request("PATCH", "host", "", {"order": ["p4", "p2", "p1", "p3"]}).ok()
    table.post("host", "start").ok()
    assert table.post("p2", "grab", round=1)["result"] == "false_grab"
    for command in ("deal", "rematch"):
        table.post("host", command).ok()
    deal = table.get(None, "rounds/2")["deal"]
    again = api.open(4, sandbox={"seed": 2, "deals": [deal]})
    again.request("DELETE", "host", "players/p2").ok()
    again.request("PATCH", "host", "", {"order": list(deal["hands"])}).ok()
    for command in ("start", "rematch"):
        again.post("host", command).ok()
    dealt_again = again.get(None, "rounds/1")["deal"]
    assert (dealt_again, list(dealt_again["hands"])) == (deal, ["p4", "p1", "p3"])


def test_the_same_seed_gives_the_same_game_however_the_clock_is_stepped(api):
    request = {"bots": ["easy", "standard", "expert"], "start": True, "sandbox": {"seed": -7, "clock": "manual"}}
    leaping, stepping = api.open(**request), api.open(**request)
    leaping.advance(10_000)
    for _ in range(40):
        stepping.advance(250)
    assert without_times(leaping.events(None)) == without_times(stepping.events(None))
    assert leaping.view()["sandbox"] and len(leaping.events(None)) > 30


def test_the_manual_clock_fires_the_last_moment_and_goes_to_the_next_deadline_when_not_told_how_far(api):
    table = api.dealt(*ODD_HANDS[:3])
    began = table.post("p1", "grab", round=1)["table"]["now"]
    assert table.advance(2999)["round"]["number"] == 1
    assert table.advance(1)["round"]["number"] == 2
    view = table.advance()
    assert (view["now"], view["players"][1]["away"]) == (began + 23_000, True)


def test_on_the_real_clock_a_window_closes_by_itself(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], clock="real", next_round_ms=60_000)
    table.post("p1", "grab", round=1).ok()
    seq = table.post("p3", "grab", round=1)["table"]["seq"]
    assert table.get("p3", f"events?after={seq}&wait=30")["table"]["round"]["result"]["loser"] == "p2"


def test_an_evening_with_real_spoons(api):
    table = api.open(1, options={"spoons": "table", "cards": "table", "word": "AB", "late_join": True})

    def report(number, loser, **fields):
        return table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser, **fields})

    def letters():
        return [player["letters"] for player in table.view()["players"]]

    for name in ("Gran", "Tot"):
        assert "token" not in table.post("host", "players", name=name, guest=True).ok()
    assert set(table.post("host", "start")["table"]["you"]["host_can"]) == {
        "pause",
        "rematch",
        "add_guest",
        "move_seat",
        "report",
        "set_score",
        "name_host",
        "close",
        "replace_host_token",
        "move_host",
    }

    report(1, "p2").ok()
    report(1, "p2").ok()  # A double tap.
    for _ in range(2):
        table.post("host", "deal", round=2).ok()
    assert letters() == ["", "A", ""]

    table.join("Late")
    assert (letters()[3], table.view()["round"]["spoons"]["total"]) == ("A", 2)
    for number, loser in ((2, "p2"), (3, "p4"), (4, "p3"), (5, "p1")):
        report(number, loser).ok()
        table.post("host", "deal").ok()

    assert report(6, "p1")["table"]["winner"] == "p3"  # The wrong name, and it ends the game.
    assert report(6, "p3").problem == (409, "already_reported")
    view = report(6, "p3", correct=True, reason="FALSE_GRAB")["table"]
    assert (view["status"], view["winner"], letters()) == ("finished", "p1", ["A", "AB", "AB", "AB"])
    assert [event["type"] for event in table.events(None, view["seq"] - 3)] == [
        "result_corrected",
        "player_out",
        "game_over",
    ]

    first_game = table.get(None, "scorecard").ok()
    assert [(round_["loser"], round_["reason"]) for round_ in first_game["rounds"][4:]] == [
        ("p1", "no_spoon"),
        ("p3", "false_grab"),
    ]
    assert table.get(None, "rounds/6")["result"]["loser"] == "p3"

    table.post("host", "rematch").ok()
    assert report(6, "p1", correct=True).problem == (409, "result_final")
    assert (table.post("host", "start")["table"]["round"]["number"], letters()) == (7, [""] * 4)
    assert table.get("p4", "scorecard?game=1").ok() == first_game
    assert table.get(None, "scorecard")["rounds"] == []
