"""A store that is dead, full or damaged, as clients see it."""

import resource
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
import redis

from spoons_api.store.format import FORMAT
from tests.support.api import Api
from tests.support.hasty import serve_hastily
from tests.support.observing import worker_ids
from tests.support.processes import until
from tests.support.relay import Relay

pytestmark = pytest.mark.slow


@contextmanager
def sqlite_locked(server, _):
    with closing(sqlite3.connect(server.folder / "spoons.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def sqlite_full(server, _):
    """No file may grow past the size that the write-ahead log has now."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    [worker] = worker_ids(server)
    room = (server.folder / "spoons.db-wal").stat().st_size
    before = resource.prlimit(worker, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    yield
    resource.prlimit(worker, resource.RLIMIT_FSIZE, before)


@contextmanager
def redis_killed(_, redis_server):
    redis_server.kill()
    yield
    redis_server.start()


@contextmanager
def redis_full(_, redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.config_set("maxmemory", 1)
        yield
        client.config_set("maxmemory", 0)


def assert_unavailable(answer):
    assert answer.problem == (503, "store_unavailable")
    assert int(answer.headers["Retry-After"]) >= 1


@pytest.mark.parametrize("fault", [sqlite_locked, sqlite_full, redis_killed, redis_full], ids=lambda f: f.__name__)
def test_a_failing_store_is_503_keeps_nothing_unstored_and_heals(request, start_server, hands, fault):
    redis_server = request.getfixturevalue("redis_server") if "redis" in fault.__name__ else None
    server = start_server(**{"store": redis_server.url} if redis_server else {})
    api = Api(server.port)
    table = api.dealt(*hands, stock="KD QD")
    socket = table.socket("p1")
    before = socket.next("snapshot")["table"]

    with fault(server, redis_server):
        assert_unavailable(table.post("p1", "draw", key="draw"))
        assert socket.move("grab", round=1)["error"]["code"] == "store_unavailable"
        assert_unavailable(api.request("POST", "/v1/tables"))
        assert_unavailable(api.request("GET", "/readyz"))
        assert api.request("GET", "/healthz").status == 200

    until(lambda: api.request("GET", "/readyz").status == 200)
    assert table.view("p1") == before
    drawn = table.post("p1", "draw", key="draw")
    assert drawn["table"]["you"]["hand"][-1] == "KD" and "Idempotent-Replayed" not in drawn.headers
    [event] = socket.next("events")["events"]
    assert (event["seq"], event["type"]) == (before["seq"] + 1, "card_drawn")
    assert "store fault" in server.output


def test_a_move_that_was_stored_but_answered_with_503_is_told_once_and_its_retry_replays(
    start_api, redis_server, hands
):
    with Relay(redis_server.port) as relay:
        table = start_api(store=relay.url).dealt(*hands, stock="KD QD")
        socket = table.socket("p1")
        seq = socket.next("snapshot")["table"]["seq"]
        relay.drop_reply_to(b"card_drawn", times=3)
        assert_unavailable(table.post("p1", "draw", key="draw"))
        assert [event["seq"] for event in socket.next("events")["events"]] == [seq + 1]
        retried = table.post("p1", "draw", key="draw")
        assert retried.headers["Idempotent-Replayed"] == "true" and retried["table"]["seq"] == seq + 1


def test_a_frozen_redis_is_503_and_not_a_hang(start_api, redis_server, hands):
    table = start_api(store=redis_server.url).dealt(*hands)
    redis_server.signal(signal.SIGSTOP)
    assert_unavailable(table.get("p1"))
    redis_server.signal(signal.SIGCONT)
    until(lambda: table.get("p1").status == 200)


def test_a_node_starts_while_redis_is_down_and_serves_once_it_is_up(start_api, redis_server):
    redis_server.kill()
    api = start_api(store=redis_server.url)
    assert_unavailable(api.request("GET", "/readyz"))
    redis_server.start()
    until(lambda: api.request("POST", "/v1/tables").status == 201)


def test_a_damaged_table_harms_no_other(start_server, hands):
    server = start_server(command=serve_hastily({"runtime.table.replica.LEAST_BYTES_BETWEEN_SNAPSHOTS": 0}))
    api = Api(server.port)
    damaged, future, damaged_long_ago, sound = (api.dealt(*hands, stock="KD") for _ in range(4))
    for table in (damaged, future):
        table.post("p1", "draw").ok()
    for number in range(20):  # A snapshot then covers the entries in which its players joined.
        damaged_long_ago.request("PATCH", "p1", "players/p1", {"name": f"Name {number}"}).ok()
    server.kill()
    with closing(sqlite3.connect(server.folder / "spoons.db", isolation_level=None)) as db:
        change = "UPDATE entries SET body = {} WHERE table_id = ? AND instr(body, ?)"
        db.execute(change.format("body || x'ff'"), (damaged.id, b"card_drawn"))
        next_format = f"""replace(body, '"format":{FORMAT}', '"format":{FORMAT + 1}')"""
        db.execute(change.format(next_format), (future.id, b"card_drawn"))
        db.execute(change.format("'noise'"), (damaged_long_ago.id, b"player_joined"))
    server.start()

    for table, reason in ((damaged, "damaged"), (future, "upgrade")):
        refused = table.get("p1")
        assert_unavailable(refused)
        assert reason in refused.body["detail"]
        assert table.socket("p1").close_code() == 1013
    assert damaged_long_ago.socket("p1", after=0).receive()["type"] == "snapshot"
    for table in (damaged_long_ago, sound):
        table.post("p1", "draw").ok()
    assert api.request("GET", "/readyz").status == 200
    assert damaged.id in server.output and '"KD"' not in server.output


def test_a_damaged_chunk_is_503_for_its_own_tables_history(start_server):
    server = start_server(command=serve_hastily({"store.sqlite.entries.PACK_AFTER_MS": 0}))
    api, game = Api(server.port), {"bots": ["expert"] * 4, "start": True, "sandbox": {"seed": 1, "clock": "manual"}}
    damaged, sound = api.open(**game), api.open(**game)
    for table in (damaged, sound):
        until(lambda t=table: t.advance(500)["round"]["number"] > 3)
    with closing(sqlite3.connect(server.folder / "spoons.db", isolation_level=None)) as db:
        until(lambda: db.execute("SELECT count(DISTINCT table_id) FROM chunks").fetchall() == [(2,)])
        db.execute(
            "UPDATE chunks SET body = substr(body, 1, 99) || 'x' || substr(body, 101) WHERE table_id = ?", [damaged.id]
        )
    server.restart()
    assert_unavailable(damaged.get(None, "rounds/1"))
    sound.get(None, "rounds/1").ok()
    assert api.request("GET", "/readyz").status == 200
