"""Damage to one table's log is noticed, and is that table's fault alone."""

import sqlite3
from contextlib import closing

import pytest
import redis

from spoons_api.engine.declare.logged import logged
from spoons_api.store.base import DamagedTable
from spoons_api.store.format import decode, encode_record
from spoons_api.store.record import Record
from tests.support.api import Api, Table
from tests.support.engine import Play


def test_whichever_bit_of_an_entry_flips_it_is_refused():
    play = Play(3)
    body = encode_record(Record(3, [logged(play.log[-1])]))
    assert decode(body).events[0].type == "round_dealt"
    for bit in range(8 * len(body)):
        with pytest.raises(DamagedTable):
            decode((int.from_bytes(body) ^ 1 << bit).to_bytes(len(body)))


def replace_in_log(store_url, table_id, old, new):
    if store_url.startswith("redis"):
        with redis.Redis.from_url(store_url) as client:
            for log in (f"spoons:{{{table_id}}}:{part}" for part in ("log", "landmarks")):
                entries = client.xrange(log)
                client.delete(log)
                for position, fields in entries:
                    client.xadd(log, fields | {b"body": fields[b"body"].replace(old, new)}, position)
        return
    with closing(sqlite3.connect(store_url.removeprefix("sqlite:///"))) as db, db:
        for position, body in db.execute(
            "SELECT position, body FROM entries WHERE table_id = ?", [table_id]
        ).fetchall():
            where = "table_id = ? AND position = ?"
            db.execute(f"UPDATE entries SET body = ? WHERE {where}", (body.replace(old, new), table_id, position))


def test_a_changed_card_or_loser_is_that_tables_503_and_a_damaged_match_is_passed_over(start_server, store_url, hands):
    server = start_server(store=store_url, match_wait_ms=600_000)
    api = Api(server.port)
    card, loser, whole = (api.dealt(*hands) for _ in range(3))
    loser.post("p2", "grab", round=1).ok()
    filling = Table(api, api.request("POST", "/v1/matches", {"name": "Ash"})["table"]["id"], {})
    server.kill()
    replace_in_log(store_url, card.id, b'"9H"', b'"8H"')
    replace_in_log(store_url, loser.id, b'"loser":"p2"', b'"loser":"p6"')
    replace_in_log(store_url, filling.id, b'"Ash"', b'"Asi"')
    server.start()

    for damaged in (card.get("p1", "hand"), loser.get(None, "scorecard"), filling.get(None)):
        assert (damaged.problem, "damaged" in damaged.body["detail"]) == ((503, "store_unavailable"), True)
    assert whole.view("p1")["you"]["hand"] == hands[0].split()
    one, other = (api.request("POST", "/v1/matches", {"name": name})["table"] for name in ("Wren", "Kit"))
    assert one["id"] == other["id"] != filling.id
