"""What the paper cannot check: tokens, replays of corrected rounds, standings across games, and spreadsheets."""

import csv
import io
import re
from pathlib import Path

import pytest

from spoons_api.web.routes.printouts import SANDBOX_NOTICE, as_text
from tests.evening.desks import REAL


def report(table, number, loser, **fields):
    return table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser, **fields})


def play_out(table, *losers):
    for loser in losers:
        number = table.post("host", "deal" if table.view()["round"] else "start")["table"]["round"]["number"]
        report(table, number, loser).ok()


def spreadsheet(table, path):
    answer = table.get(None, path)
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert answer.body.startswith("\ufeff") and answer.body.endswith("\r\n")
    return list(csv.reader(io.StringIO(answer.body[1:])))


def test_someone_who_is_brought_back_gets_a_code_for_their_seat_and_a_retry_gets_the_same(either_api):
    table = either_api.open(4, options={"spoons": "table"})
    play_out(table, "p2")
    table.request("DELETE", "p2", "players/p2").ok()
    table.post("host", "deal").ok()
    assert table.post("p1", "players/p2/return").problem == (403, "host_only")
    back, retried = (table.post("host", "players/p2/return", key="once") for _ in range(2))
    assert (back["player"], back["transfer"]["code"]) == ("p2", retried["transfer"]["code"])
    assert table.get("p2").problem == (401, "bad_token")
    token = table.post(None, "transfers/redeem", code=back["transfer"]["code"])["token"]
    view = table.view(token)
    assert (view["players"][1]["letters"], view["you"]["hand"], view["round"]["result"]) == ("S", [], None)
    report(table, 2, "p1").ok()
    table.post("host", "deal").ok()
    assert len(table.view(token)["you"]["hand"]) == 4


def test_only_the_host_sets_letters_and_only_with_real_spoons(api):
    table = api.open(3, True, options={"spoons": "table"})
    assert table.request("PATCH", "p1", "players/p1", {"letters": 0}).problem == (403, "host_only")
    for count in (-1, 7, 1.5):
        assert table.request("PATCH", "host", "players/p1", {"letters": count}).problem == (422, "invalid")
    on_screen = api.open(3, True)
    assert on_screen.request("PATCH", "host", "players/p1", {"letters": 1}).problem == (409, "not_allowed")
    assert on_screen.post("host", "players/p1/return").problem == (409, "not_allowed")


def test_a_replay_keeps_the_round_as_played_and_lists_its_corrections(either_api):
    table = either_api.open(3, options={"spoons": "table"})
    play_out(table, "p1", "p2", "p1")
    for loser in ("p2", "p3"):
        report(table, 1, loser, correct=True).ok()
    replay = table.get(None, "rounds/1").ok()
    assert (replay["events"][-1]["result"]["loser"], replay["result"]["loser"]) == ("p1", "p3")
    assert [event["result"]["loser"] for event in replay["corrections"]] == ["p2", "p3"]
    assert replay["corrections"][-1]["result"] == replay["result"]
    assert table.get(None, "rounds/2")["corrections"] == []


def test_standings_cover_both_games_and_use_the_latest_names(either_api):
    table = either_api.open(3, options=REAL | {"word": "X"}, sandbox={"seed": 1, "clock": "manual"})
    began = table.view()["now"]
    play_out(table, "p3")
    table.advance(5000)
    play_out(table, "p1")
    table.post("host", "rematch").ok()
    for player in ("p1", "p3"):
        table.request("DELETE", "host", f"players/{player}").ok()
    table.request("PATCH", "p2", "players/p2", {"name": "Zoë"}).ok()
    table.request("PATCH", "host", "", {"game": "spit", "options": {"max_rounds": 1, "idle_ms": 1000}}).ok()
    table.post("host", "start", fill_to=2, level="expert").ok()
    while (view := table.advance(2000))["status"] != "finished":
        table.post("p2", "back")
    first, second = table.get(None, "standings")["games"]
    assert [(one["name"], one["won"]) for one in first.pop("results")] == [
        ("Player 2", True),
        ("Player 1", False),
        ("Player 3", False),
    ]
    assert first == {
        "number": 1,
        "game": "spoons",
        "winner": "p2",
        "started_at": began,
        "ended_at": began + 5000,
        "places": {"p2": 1, "p1": 2, "p3": 3},
    }
    assert (second["game"], view["winner"], second["places"]) == ("spit", "p4", {"p4": 1, "p2": 2})
    assert spreadsheet(table, "standings.csv") == [
        ["Player", "Games", "Wins", "Place in game 1", "Place in game 2"],
        ["Zoë", "2", "1", "1", "2"],
        ["Bot 1", "1", "1", "", "1"],
        ["Player 1", "1", "0", "2", ""],
        ["Player 3", "1", "0", "3", ""],
        [SANDBOX_NOTICE],
    ]
    assert spreadsheet(table, "scorecard.csv")[0] == ["Round", "Zoë", "Bot 1", "Note"]


def test_a_scorecard_for_a_spreadsheet_keeps_names_as_text_and_leaves_out_a_guest_seated_by_mistake(api):
    table = api.open(options=REAL | {"word": "OX"})
    for name in ("=1+1", 'Zoë, "Z"', "<b>李"):
        table.post("host", "players", name=name, guest=True).ok()
    play_out(table, "p1", None)
    table.post("host", "players", name="Tpyo", guest=True).ok()
    table.request("DELETE", "host", "players/p4").ok()
    table.request("PATCH", "host", "players/p2", {"letters": 2}).ok()
    play_out(table, "p1")
    assert spreadsheet(table, "scorecard.csv") == [
        ["Round", "'=1+1", 'Zoë, "Z"', "<b>李", "Note"],
        ["1", "O", "", "", ""],
        ["2", "", "", "", "void"],
        ["", "", "2 more", "", "host"],
        ["3", "X", "", "", ""],
        ["Standing", "OX, out", "OX, out", "winner", ""],
    ]
    assert [row[0] for row in spreadsheet(table, "standings.csv")] == ["Player", "<b>李", "'=1+1", 'Zoë, "Z"']
    for page in ("standings.html", "scorecard.html"):
        text = table.get(None, page).body
        assert "&lt;b&gt;李" in text and "Tpyo" not in text


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-A1", "@SUM(A1)", "＝1+1", "007", "1e3", "1/2", "May 2", "TRUE"])
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_a_formula_after_a_semicolon_is_marked_too_and_other_names_are_left_alone():
    assert as_text("Jo;=1+1") == "Jo;'=1+1"
    for name in ("Anne-Marie", "R2", "May", "Mary 2", "O'Neil", "🥄"):
        assert as_text(name) == name


def test_the_calls_of_the_hosting_page_work_in_the_order_printed(api):
    page = (Path(__file__).parents[2] / "docs" / "real-spoons.md").read_text()
    table = api.open(3, options=REAL)
    calls = re.findall(r"\| `([A-Z]+) ~/?(\S*) ?(\{.*\})?` \|", page)
    for method, path, body in calls:
        if path == "rematch":
            assert [one["letters"] for one in table.view()["players"]] == ["", "SP", "S", ""]
        table.request(method, "host", path, body or None).ok()
    assert (len(calls), table.view()["game_number"]) == (14, 2)


def test_what_the_host_does_to_one_players_letters_between_two_results_is_one_row(api):
    table = api.open(3, True, options=REAL)
    for player, count in (("p1", 1), ("p2", 1), ("p1", 2), ("p2", 0), ("p1", 3)):
        table.request("PATCH", "host", f"players/{player}", {"letters": count}).ok()
    report(table, 1, "p3").ok()
    table.request("PATCH", "host", "players/p1", {"letters": 2}).ok()
    assert spreadsheet(table, "scorecard.csv")[1:4] == [
        ["", "3 more", "", "", "host"],
        ["1", "", "", "S", ""],
        ["", "1 fewer", "", "", "host"],
    ]


def test_a_correction_tells_a_was_of_null_from_none(api):
    table = api.open(3, options=REAL)
    play_out(table, "p1")
    assert report(table, 1, "p2", correct=True, was=None).problem == (409, "already_reported")
    report(table, 1, None, correct=True).ok()
    report(table, 1, "p2", correct=True, was=None).ok()
