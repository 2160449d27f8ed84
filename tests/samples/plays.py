"""The tables of a sample. Between them they store every kind of event."""

import signal
import time

from tests.support.api import Api, Table
from tests.support.engine import NINES, ODD_HANDS, spit_deal
from tests.support.keys import KEY
from tests.support.processes import until

MANUAL = {"seed": 1, "clock": "manual"}


def redeem(table, code):
    return table.post(None, "transfers/redeem", code=code)


def spoons_in_a_covered_race(api):
    table = api.dealt(NINES, *ODD_HANDS[:3], peek=True, false_grab="fumble")
    for who, path, body in (("p2", "peek", {}), ("p2", "grab", {"round": 1}), ("p1", "peek", {}), ("p3", "peek", {})):
        table.post(who, path, **body).ok()
    table.post("p1", "draw", key="sample").ok()
    table.post("p1", "pass", card=table.view("p1")["you"]["hand"][-1]).ok()
    table.post("p1", "grab", round=1).ok()
    table.advance(1000)
    table.post("p3", "grab", round=1, reaction_ms=900).ok()
    return table


def spit_in_its_second_round(api):
    table = api.open(game="spit", bots=["expert", "standard"], start=True, sandbox=MANUAL)
    while table.advance(5000)["round"]["number"] < 2:
        pass
    table.advance(5000)
    return table


def spit_with_a_spit_called_off(api):
    deal = spit_deal("KS 4S KH 3S 2D", "10S QS 10H QH QD 10D QC JH JD 10C JC 9S 9H 9D JS 6H")
    table = api.open(2, True, game="spit", sandbox=MANUAL | {"deals": [deal]})
    table.advance()
    table.post("p1", "slide", **{"from": 2, "to": 3}).ok()
    return table


def real_spoons_after_a_rematch(api):
    table = api.open(4, True, options={"spoons": "table", "word": "AB"}, sandbox={"clock": "manual"})
    table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
    table.request("PUT", "host", "rounds/1/result", {"loser": "p2", "correct": True}).ok()
    table.request("PATCH", "p1", "players/p1", {"name": "Zoë 🥄"}).ok()
    table.request("DELETE", "host", "players/p4").ok()
    table.tokens["p2"] = redeem(table, table.post("p2", "transfers", seat="p2")["code"])["token"]
    table.post("host", "rematch").ok()
    table.request("PATCH", "host", "", {"order": ["p3", "p1", "p2"]}).ok()
    for command in ("start", "pause"):
        table.post("host", command).ok()
    return table


def spoons_with_packed_rounds(api):
    table = api.open(bots=["expert"] * 4, start=True, options={"word": "AB"}, sandbox=MANUAL)
    while table.advance(3000)["round"]["number"] < 3:
        pass
    return table


def spoons_with_a_recycled_stock(api):
    table = api.dealt(NINES, *ODD_HANDS[:2], peek=True, false_grab="fumble", idle_ms=0)
    for path, body in (("peek", {}), ("grab", {"round": 1}), ("unpeek", {})):
        table.post("p2", path, **body)
    table.advance(10_000)
    while "stock_recycled" not in [event["type"] for event in table.events(None)]:
        table.post("p1", "draw").ok()
        for player in ("p1", "p2", "p3"):
            table.post(player, "pass", card=table.view(player)["you"]["hand"][-1]).ok()
    return table


def people_and_their_hosts(api):
    room = {"title": "Zoë's 🥄", "max_players": 5, "auto_start": True, "host_claim_ms": 5000, "chat": "text"}
    options = {"level_lag": True, "min_move_ms": 100, "min_reaction_ms": 150, "lag_credit_ms": 500, "idle_ms": 5000}
    table = api.open(2, room=room | {"data": {"league": 7}}, options=options, sandbox=MANUAL | {"rtt_ms": {"p2": 300}})
    table.join("A script", program=True, data={"hat": [1]})
    table.post("p1", "say", text="Ready?").ok()
    table.tokens["host"] = table.post("host", "host/token")["host_token"]
    code = table.post("p2", "transfers", seat="p2")["code"]
    table.tokens["p2"] = redeem(table, code)["token"]
    redeem(table, table.post("host", "transfers", seat="host")["code"]).ok()
    table.join("A watcher", sitting_out=True)
    table.tokens["second host"] = until(lambda: table.post("p3", "host/claim").body.get("host_token"), 30)
    table.request("PATCH", "host", "", {"room": {"private": True, "locked": True}}).ok()
    for player in ("p1", "p2"):
        table.request("PATCH", player, f"players/{player}", {"ready": True}).ok()
    table.advance(22_000)
    for who, path in (("p1", "back"), ("host", "pause"), ("host", "resume")):
        table.post(who, path).ok()
    return table


def an_evening_with_rulings(api):
    table = api.open(3, True, options={"spoons": "table", "word": "AB"}, sandbox=MANUAL)
    table.request("DELETE", "host", "players/p3").ok()
    table.tokens["p3"] = redeem(table, table.post("host", "players/p3/return")["transfer"]["code"])["token"]
    table.request("PATCH", "host", "players/p1", {"letters": 1}).ok()
    for number, loser in enumerate(("p2", "p1", "p2"), 2):  # The first round went void.
        table.post("host", "deal", round=number).ok()
        table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser}).ok()
    table.request("PUT", "host", "rounds/2/result", {"loser": "p3", "correct": True}).ok()
    table.request("PATCH", "host", "players/p3", {"letters": 2}).ok()
    return table


def a_listed_lobby(api):
    return api.open(1, room={"listed": True, "title": "All welcome"})


def strangers_and_a_forfeit(api):
    table = api.open(4, True, room={"listed": True})
    for command in ("pause", "resume", "pause"):
        table.post("host", command).ok()
    table.request("DELETE", "p4", "players/p4").ok()
    table.tokens["p4"] = table.post("p4", "players")["token"]
    table.post("p2", "grab", round=1).ok()
    return table


def a_countdown_that_a_ghost_held_up(api):
    table = api.open(4, room={"auto_start": True}, options={"spoons": "table"})
    table.request("PATCH", "p1", "players/p1", {"ready": True}).ok()
    sockets = [table.socket(player) for player in ("p1", "p2", "p3")]
    table.request("PATCH", "p2", "players/p2", {"ready": True}).ok()
    until(lambda: table.view()["starts_at"], 30)
    table.post("host", "start").ok()
    for socket in sockets:
        socket.close()
    return table


def house_rules_and_a_changed_winner(api):
    options = {"spoons": "table", "word": "X", "stock": False, "ends": "first_out", "next_dealer": "loser"}
    table = api.open(3, True, options=options, sandbox=MANUAL)
    for player in ("p1", "p2", "p3", "p1"):
        table.post(player, "pass", card=table.view(player)["you"]["hand"][0]).ok()
    table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
    table.post("host", "rematch").ok()
    table.request("PUT", "host", "games/1/winner", {"player": "p2"}).ok()
    return table


def a_table_whose_log_is_full(api):
    table = api.open(bots=["expert"] * 13, start=True, options={"word": "ABCDEFGHIJKL"}, sandbox=MANUAL)
    while table.advance(60_000)["status"] != "finished":
        pass
    return table


def a_match_that_is_filling(api):
    seated = api.request("POST", "/v1/matches", {"name": "Ash", "program": True}, key="a key that only the sample uses")
    table = Table(api, seated["table"]["id"], {"p1": seated["token"]})
    table.tokens["p2"] = api.request("POST", "/v1/matches", {"name": "Ash", "program": True, "user": "7"}, KEY)["token"]
    return table


def a_game_that_the_server_held_up(api, server):
    table = api.open(3, True)
    server.signal(signal.SIGSTOP)
    time.sleep(0.5)
    server.signal(signal.SIGCONT)
    table.post("p1", "draw")
    table.post("host", "pause").ok()
    return table


def tables_of(server):
    api = Api(server.port)
    plays = (
        *(spoons_in_a_covered_race, spoons_with_packed_rounds, spoons_with_a_recycled_stock),
        *(spit_in_its_second_round, spit_with_a_spit_called_off, real_spoons_after_a_rematch),
        *(people_and_their_hosts, an_evening_with_rulings, strangers_and_a_forfeit, a_table_whose_log_is_full),
        *(house_rules_and_a_changed_winner, a_countdown_that_a_ghost_held_up, a_listed_lobby, a_match_that_is_filling),
    )
    return {play.__name__: play(api) for play in plays} | {"held_up": a_game_that_the_server_held_up(api, server)}
