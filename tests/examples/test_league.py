"""examples/league, as a real process beside a real service."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import permutations
from types import SimpleNamespace

import pytest

from tests.support.hasty import serve_hastily
from tests.support.keys import KEY
from tests.support.league import PASSWORD, League, Member
from tests.support.processes import Server, until
from tests.support.receiver import Receiver


@contextmanager
def running(folder, **settings):
    """A league whose referee is Ref, and whose other members are Ash, Wren and Kit."""
    league = League(folder / "league")
    with Server(folder, **league.settings | settings) as league.service, league:
        members = {name.lower(): league.sign_up(name) for name in ("Ref", "Ash", "Wren", "Kit")}
        league.make_referee("ref")
        yield SimpleNamespace(league=league, service=league.service, **members)
    assert 'File "' not in league.output + league.service.output


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Its webhooks go to a receiver, so that each test chooses when and in what order the league hears them."""
    with (
        Receiver() as receiver,
        running(tmp_path_factory.mktemp("league"), log_level="debug", **receiver.settings) as club,
    ):
        club.receiver = receiver
        yield club


@pytest.fixture
def club(shared):
    forget_games(shared.league)
    return shared


def forget_games(league):
    with closing(sqlite3.connect(league.folder / "league.db")) as database, database:
        database.execute("DELETE FROM games")


def sent(club, table):
    """Closes the table, and returns all of its webhooks."""
    table.request("DELETE", KEY).ok()
    club.receiver.taken_through("table_closed", table.id)
    return [one for one in club.receiver.deliveries if one.payload["data"]["table"] == table.id]


def deliver(club, deliveries):
    for one in deliveries:
        assert Member(club.league.port).request("POST", "/webhook", one.body, dict(one.headers)).status == 204


def real_spoons(club):
    """A game of one letter between Ash, Wren and Kit, who are p1, p2 and p3."""
    table = club.ref.hosts("/tables", kind="Real spoons")
    for member in (club.ash, club.wren, club.kit):
        member.sits(table)
    table.request("PATCH", "host", body={"options": {"word": "X"}}).ok()
    table.post("host", "start").ok()
    return table


def on_screen(club):
    """A game in play between Ash, Wren and Kit, at a table with no host."""
    table = club.ash.opens("/tables", kind="Spoons")
    for player in ("p1", club.wren.sits(table), club.kit.sits(table)):
        table.request("PATCH", player, f"players/{player}", {"ready": True}).ok()
    assert table.view()["status"] == "playing"
    return table


def report(table, number, loser):
    table.post("host", "deal", round=number).ok()
    table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser}).ok()


def leave(table, *players):
    for player in players:
        table.request("DELETE", player, f"players/{player}").ok()


def take_back_letter(table, player):
    assert table.request("PATCH", "host", f"players/{player}", {"letters": 0})["table"]["status"] == "playing"


def standings(*tables):
    totals = {}
    for row in (row for table in tables for row in table.get(None, "standings")["players"] if row["games"]):
        games, wins = totals.get(row["name"], (0, 0))
        totals[row["name"]] = games + row["games"], wins + row["wins"]
    return totals


def test_the_table_of_wins_equals_the_standings_through_crashes_and_corrections(tmp_path):
    with running(tmp_path, command=serve_hastily({"runtime.webhooks.LEASE_MS": 2000})) as club:
        league, table = club.league, real_spoons(club)

        def agree_on(*others, **expected):
            assert standings(table, *others) == expected
            until(lambda: league.wins() == expected, 90, f"the league's table to be {expected}")

        report(table, 1, "p1")
        report(table, 2, "p2")
        agree_on(Ash=(1, 0), Wren=(1, 0), Kit=(1, 1))
        take_back_letter(table, "p2")
        agree_on()

        league.kill()
        report(table, 3, "p3")
        club.service.restart()
        league.start()
        agree_on(Ash=(1, 0), Wren=(1, 1), Kit=(1, 0))

        table.post("host", "rematch").ok()
        table.request("PATCH", "host", body={"options": {"ends": "first_out"}}).ok()
        table.post("host", "start").ok()
        report(table, 4, "p1")
        agree_on(Ash=(2, 0), Wren=(2, 2), Kit=(2, 1))

        match = club.ash.opens("/matches", kind="Spit")  # Their sessions have outlived the league's crash.
        assert club.kit.post("/matches", kind="Spit")["table"] == match.id
        until(lambda: match.view()["status"] == "playing")
        leave(match, "p1")
        agree_on(match, Ash=(3, 0), Wren=(2, 2), Kit=(3, 2))

        league.kill()
        table.request("PUT", "host", "games/1/winner", {"player": "p1"}).ok()
        expected = standings(table, match)
        assert expected == {"Ash": (3, 1), "Wren": (2, 1), "Kit": (3, 2)}
        table.request("DELETE", "host").ok()  # From here on, only the webhooks say who p1 was.
        club.service.restart()
        league.start()
        until(lambda: league.wins() == expected, 90, "the corrected winner")
        until(lambda: table.id not in club.ash.request("GET", "/").body, 90, "the table to leave the list")


def test_webhooks_in_any_order_and_repeated_give_the_same_table(club):
    table = real_spoons(club)
    report(table, 1, "p1")
    report(table, 2, "p2")
    take_back_letter(table, "p2")
    report(table, 3, "p3")
    expected, deliveries = standings(table), sent(club, table)
    verdicts = [one for one in deliveries if one.payload["type"] in ("game_over", "game_reopened")]
    assert len(verdicts) == 3 and expected["Wren"] == (1, 1)
    for order in [deliveries[::-1], *permutations(verdicts)]:
        forget_games(club.league)
        deliver(club, [*order, *order, verdicts[0]])
        assert club.league.wins() == expected


def test_a_forged_or_changed_webhook_is_refused(club):
    table = on_screen(club)
    leave(table, "p2", "p3")
    [real] = [one for one in sent(club, table) if one.payload["type"] == "game_over"]
    changed, signed = real.body.replace(b'"won":false', b'"won":true '), dict(real.headers)
    assert changed != real.body
    for headers in (signed, {}, signed | {"webhook-signature": "nonsense"}, signed | {"webhook-signature": "v1,é"}):
        assert club.wren.request("POST", "/webhook", changed, headers).status == 400
    assert club.league.wins() == {}
    deliver(club, [real])
    assert club.league.wins() == {"Ash": (1, 1), "Wren": (1, 0), "Kit": (1, 0)}


@pytest.mark.parametrize("sandbox", [None, {"seed": 1}])
def test_a_table_of_another_app_and_a_sandbox_count_for_nothing(club, sandbox):
    users = [player["user"] for player in on_screen(club).view(KEY)["players"]]
    table = club.ash.api.open(sandbox=sandbox, room={"title": "Ash: Spoons"})
    assert club.ash.post(f"/tables/{table.id}/seat").status == 404
    assert club.ref.post(f"/tables/{table.id}/referee").status == 404
    if sandbox:  # Even if it has the code of one of the league's tables.
        with closing(sqlite3.connect(club.league.folder / "league.db")) as database, database:
            database.execute("INSERT INTO tables (code) VALUES (?)", [table.id])
    for name, user in zip(("Ash", "Wren", "Kit"), users, strict=True):
        seat = table.post(KEY, "players", name=name, user=user)
        table.tokens[seat["player"]] = seat["token"]
    table.post("host", "start").ok()
    leave(table, "p2", "p3")
    assert standings(table)["Ash"] == (1, 1)
    deliver(club, sent(club, table))
    assert club.league.wins() == {}


def test_a_watcher_cannot_take_a_seat_at_a_table_or_in_a_match(club):
    table, match = club.ash.opens("/tables", kind="Spit"), club.ash.opens("/matches", kind="Spit")
    stranger = Member(club.league.port)
    assert table.post(None, "players", name="Watcher").problem == (409, "table_locked")
    assert table.post(None, "players", name="Watcher", sitting_out=True).problem == (409, "table_locked")
    assert match.post(None, "players", name="Watcher").problem == (409, "not_allowed")
    assert table.api.request("POST", "/v1/matches", {"name": "Watcher", "game": "spit"})["table"]["id"] != match.id
    assert stranger.post(f"/tables/{table.id}/seat").headers["Location"] == "/log-in"
    assert club.wren.sits(table) == "p2"
    assert table.view()["room"]["locked"]
    assert club.kit.post(f"/tables/{table.id}/seat").body == {"problem": "That table is full."}
    assert club.kit.post(f"/tables/{match.id}/seat").status == 409


def test_a_player_cannot_become_someone_else(club):
    table = on_screen(club)
    ash = table.view(KEY)["players"][0]["user"]
    assert ash not in str([table.view("p2"), table.events("p2"), table.get("p2", "scorecard").body])
    assert table.request("PATCH", "p2", "players/p2", {"name": "Ref"}).problem == (409, "not_allowed")
    assert table.request("PATCH", "p2", "players/p2", {"user": ash}).problem == (422, "invalid")
    assert table.post("p2", "players", name="Ref", user=ash).problem == (401, "bad_key")
    assert table.api.request("POST", "/v1/matches", {"name": "Ash", "user": ash}).problem == (401, "bad_key")
    assert club.wren.post(f"/tables/{table.id}/seat", user=ash, name="Ash")["player"] == "p2"
    club.wren.sits(table)
    table.request("PATCH", "p2", "players/p2", {"data": {"user": ash}}).ok()
    leave(table, "p2")
    assert table.post("p2", "players", name="Ref").problem == (409, "table_locked")
    assert club.wren.sits(table) == "p2"  # Coming back does not undo the forfeit.
    leave(table, "p3")
    deliver(club, sent(club, table))
    assert club.league.wins() == {"Ash": (1, 1), "Wren": (1, 0), "Kit": (1, 0)}


def test_a_seat_cannot_be_moved_to_a_ringer_or_held_twice(club):
    table = on_screen(club)
    table.tokens |= club.ref.hosts(f"/tables/{table.id}/referee").tokens
    for who in ("p2", "host"):
        assert table.post(who, "transfers", seat="p2").problem == (409, "not_allowed")
    lent, hand = table.tokens["p2"], table.view("p2")["you"]["hand"]
    assert club.wren.sits(table) == "p2"
    assert table.get(lent).problem == (401, "bad_token")
    assert table.view("p2")["you"]["hand"] == hand and len(table.view()["players"]) == 3
    first, second = (club.ref.post("/matches", kind="Spit") for _ in range(2))
    assert (first["table"], first["player"]) == (second["table"], second["player"])


def test_asking_again_returns_to_the_match_in_play_until_the_member_is_out_of_it(tmp_path):
    with running(tmp_path) as club:
        match = [member.opens("/matches", kind="Spoons") for member in (club.ash, club.wren, club.kit)][-1]
        with ThreadPoolExecutor() as pool:
            taps = [pool.submit(club.ref.post, "/matches", kind="Spoons") for _ in range(2)]
        assert [tap.result()["table"] for tap in taps] == [match.id, match.id]
        assert match.view()["status"] == "playing"

        again = club.ref.opens("/matches", kind="Spoons")
        assert (again.id, list(again.tokens)) == (match.id, ["p4"])
        leave(again, "p4")
        other = club.ref.opens("/matches", kind="Spoons")
        assert other.id != match.id
        other.request("DELETE", KEY).ok()
        assert club.ref.post("/matches", kind="Spoons").status == 200


def test_a_player_has_none_of_the_hosts_powers(club):
    table = real_spoons(club)
    for method, path, body in [
        ("PATCH", "", {"room": {"locked": False}}),
        ("PATCH", "players/p2", {"letters": 1}),
        ("PATCH", "players/p1", {"letters": 0}),
        ("PATCH", "players/p1", {"host": True}),
        ("PUT", "rounds/1/result", {"loser": "p2"}),
        ("DELETE", "players/p2", None),
        ("DELETE", "", None),
    ]:
        assert table.request(method, "p1", path, body).problem == (403, "host_only")
    assert table.post("p1", "host/claim").problem == (409, "not_allowed")
    assert club.ash.post(f"/tables/{table.id}/referee").status == 403
    assert club.ash.post("/tables", kind="Real spoons").status == 403


def test_a_complaint_can_be_looked_into_with_the_key_and_the_log(club):
    table = on_screen(club)
    assert table.post("p2", "grab", round=0, reaction_ms=90)["result"] == "late"
    assert table.post(KEY, "pause")["table"]["status"] == "paused"
    assert table.post("p2", "draw").problem == (409, "paused")
    late, refused = [line for line in club.service.output.splitlines() if f"table={table.id} player=p2" in line]
    assert "command=grab outcome=late" in late and late.endswith("reaction_ms=90")
    assert "command=draw outcome=paused" in refused
    assert not table.view(KEY)["you"].get("hand")
    table.request("DELETE", KEY, "players/p2").ok()
    assert table.view()["players"][1]["forfeit"]


def test_the_log_in_takes_only_the_right_password_and_stores_none(club):
    visitor = Member(club.league.port)
    assert visitor.post("/sign-up", name=" ASH ", password="another one").status == 409
    assert visitor.post("/sign-up", name="<b>Bo</b>", password=PASSWORD).status == 422
    assert visitor.post("/sign-up", name="Bo", password="short").status == 422
    assert visitor.post("/log-in", name="Ash", password="another one").status == 403
    assert visitor.request("GET", "/").status == 303
    assert visitor.post("/log-in", name=" ash", password=PASSWORD).status == 303
    assert "You are <bdi>Ash</bdi>" in visitor.request("GET", "/").body
    visitor.post("/log-out")
    assert visitor.request("GET", "/").status == 303
    assert PASSWORD.encode() not in (club.league.folder / "league.db").read_bytes()
