"""How long tables are kept, and that a long night's records stay whole."""

import csv
import time
from contextlib import closing

import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.store import open_store
from spoons_api.store.format import encode_record
from spoons_api.store.record import Record
from tests.support.api import Api, Table
from tests.support.engine import Play
from tests.support.logs import entry, write
from tests.support.processes import until

DAY_MS = 86_400_000
GUESTS = {"spoons": "table", "cards": "table", "word": "X"}


def days_kept(table):
    kept_until = table.get(None, "standings")["kept_until"]
    assert table.get(None, "scorecard")["kept_until"] == kept_until
    return round((kept_until - time.time() * 1000) / DAY_MS)


def with_guests(api, **body):
    table = api.open(**{"options": GUESTS} | body)
    for name in ("Ash", "Wren", "Kit"):
        table.post("host", "players", name=name, guest=True).ok()
    return table


def lose(table, number, loser, deals_on=True):
    table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser}).ok()
    if deals_on:
        table.post("host", "deal").ok()


def play_game(table, first_round, *losers):
    table.post("host", "start").ok()
    lose(table, first_round, losers[0])
    lose(table, first_round + 1, losers[1], deals_on=False)


def test_a_table_that_was_played_at_is_kept_for_90_days_paused_or_back_in_its_lobby(start_api, store_url):
    api = start_api(store=store_url)
    family, sandbox = with_guests(api), with_guests(api, sandbox={})
    assert (days_kept(family), days_kept(sandbox)) == (1, 1)
    for table in (family, sandbox):
        table.post("host", "start").ok()
        table.post("host", "pause").ok()
    assert (days_kept(family), days_kept(sandbox)) == (90, 1)
    for table in (family, sandbox):
        table.post("host", "resume").ok()
        lose(table, 1, "p1")
        lose(table, 2, "p2", deals_on=False)
        table.post("host", "rematch").ok()
    assert (days_kept(family), days_kept(sandbox)) == (90, 7)
    match = api.request("POST", "/v1/matches", {"name": "Ash", "game": "spit"})
    api.request("POST", "/v1/matches", {"name": "Wren", "game": "spit"}).ok()
    assert days_kept(Table(api, match["table"]["id"], {})) == 1


def test_kept_until_does_not_betray_a_covered_grab(start_api, hands):
    table = start_api(keep_seconds=20).dealt(*hands, peek=True)

    def kept_until():
        time.sleep(0.05)  # An expiry is put off only once a thousandth of it has passed.
        return table.get(None, "scorecard")["kept_until"]

    before = kept_until()
    table.post("p1", "peek").ok()
    table.post("p1", "grab", round=1).ok()
    assert kept_until() == before
    table.post("p1", "draw").ok()
    assert kept_until() > before


def test_every_record_of_a_sandbox_says_that_it_is_one(api):
    for sandbox in ({}, None):
        table = with_guests(api, sandbox=sandbox)
        play_game(table, 1, "p1", "p2")
        for path in ("", "scorecard", "standings", "rounds/1", "rounds/1/steps"):
            assert table.get(None, path)["sandbox"] is (sandbox is not None), path
        for path in ("scorecard.html", "standings.html", "scorecard.csv", "standings.csv"):
            assert ("sandbox" in table.get(None, path).ok()) is (sandbox is not None), path


def test_a_played_table_outlives_the_time_of_one_that_never_began(start_api, store_url):
    api = start_api(store=store_url, keep_seconds=2)
    played = with_guests(api)
    play_game(played, 1, "p1", "p2")
    played.post("host", "rematch").ok()
    unplayed = api.open()
    until(lambda: unplayed.get(None).status == 404)
    assert played.get(None, "standings")["games"][0]["winner"] == "p3"


def test_a_table_whose_log_is_full_ends_its_game_and_keeps_its_records(start_server, store_url):
    server = start_server(store=store_url, max_table_events=24)
    table = with_guests(Api(server.port))
    play_game(table, 1, "p1", "p2")
    table.post("host", "rematch").ok()
    table.post("host", "start").ok()
    number = 3
    while table.view()["status"] != "finished":
        lose(table, number, None, deals_on=False)
        table.post("host", "deal")
        number += 1
    server.restart()
    assert (table.view()["winner"], table.view("host")["you"]["host_can"]) == (None, ["close"])
    assert (
        table.post("host", "rematch").problem
        == table.post(None, "players", name="Late").problem
        == (409, "not_allowed")
    )
    standings = table.get(None, "standings").ok()
    assert [game["winner"] for game in standings["games"]] == ["p3", None]
    assert [(player["id"], player["wins"]) for player in standings["players"]] == [("p3", 1), ("p1", 0), ("p2", 0)]
    assert len(table.get(None, "scorecard?game=1")["rounds"]) == 2
    assert table.request("DELETE", "host").status == 204


def test_a_game_of_thousands_of_rounds_has_its_places_and_its_scorecard(start_api, store_url):
    play, losers = Play(5, options=GUESTS), ["p2", "p1", *[None] * 2010, "p5", "p3"]
    for number, loser in enumerate(losers, 1):
        play.host("deal", round=number)
        play.report(loser)
    events = [*map(logged, play.log)]  # All are public but the first.
    bodies = [
        encode_record(Record(max(first - 1, 0), events[first : first + 50])) for first in range(0, len(events), 50)
    ]
    with closing(open_store(store_url, durable=False)) as store:
        write(store, play.table.id, [entry(number, body=body) for number, body in enumerate(bodies, 1)], indexed=True)

    table = Table(start_api(store=store_url, rate_limits="on"), play.table.id, {})
    assert table.get(None, "standings")["games"][0]["places"] == {"p4": 1, "p3": 2, "p5": 3, "p1": 4, "p2": 5}
    assert len(table.get(None, "scorecard")["rounds"]) == len(losers)


@pytest.mark.slow
def test_a_night_of_hundreds_of_games_is_whole_in_every_record(start_server, store_url):
    server = start_server(store=store_url, durable="off")
    table = with_guests(Api(server.port))
    for game in range(260):
        play_game(table, 2 * game + 1, *(("p1", "p2") if game else ("p3", "p2")))
        table.post("host", "rematch").ok()
    server.restart()
    heading, *rows = csv.reader(table.get(None, "standings.csv").ok().lstrip("\ufeff").splitlines())
    assert (heading[3], heading[-1]) == ("Place in game 1", "Place in game 260")
    assert [row[:5] for row in rows[:2]] == [["Kit", "260", "259", "3", "1"], ["Ash", "260", "1", "1", "3"]]
    assert [row["number"] for row in table.get(None, "scorecard?game=130")["rounds"]] == [259, 260]
    assert table.get(None, "rounds/1")["result"]["loser"] == "p3"


def test_an_entrys_size_does_not_depend_on_who_has_gone(start_server, store_url):
    server = start_server(store=store_url, durable="off")
    table = Api(server.port).open(2, options={"false_grab": "fumble"}, sandbox={"seed": 1, "clock": "manual"})
    for number in range(1, 41):
        visitor = table.join("Visitor")["player"]
        table.post("host", "start").ok()
        assert table.post(visitor, "grab", round=number)["result"] == "fumbled"
        table.post("host", "rematch").ok()
        table.request("DELETE", visitor, f"players/{visitor}").ok()
    server.kill()
    with closing(open_store(store_url, durable=False)) as store:
        sizes = [len(entry.body) for entry in store.log.read(table.id, 4)]
    first, last = sizes[5 * 10 : 5 * 11], sizes[-5:]
    assert all(abs(later - earlier) < 12 for earlier, later in zip(first, last, strict=True)), (first, last)
