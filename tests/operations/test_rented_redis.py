"""Real nodes on a Redis that is set up as stock or rented ones are."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support import programs
from tests.support.api import Api
from tests.support.hasty import PROMPT_REMINDERS, serve_hastily
from tests.support.processes import Redis, until
from tests.support.receiver import Receiver
from tests.support.redis_groups import Cluster, ask, follows, replica_of

UNAVAILABLE = (503, "store_unavailable")
STOCK = ("--appendonly", "no", "--appendfsync", "everysec")


@pytest.fixture
def start_redis(tmp_path):
    programs.require("redis-server", "valkey-server")
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(Redis(tmp_path / "redis", *options))


def is_ready(api):
    return api.request("GET", "/readyz").status == 200


def test_a_stock_redis_is_refused_with_the_lines_to_change_until_it_is_mended(start_server, start_redis):
    redis = start_redis(*STOCK)
    server = start_server(store=redis.url)
    api = Api(server.port)
    until(lambda: "set `appendonly yes` and `appendfsync always`" in server.output, what="the log, with nobody asking")
    assert "Use CONFIG SET" in server.output, "editing the file and restarting would lose every table"
    for mend in (("appendonly", "yes"), ("appendfsync", "always")):
        assert not is_ready(api)
        assert api.request("POST", "/v1/tables").problem == UNAVAILABLE
        assert api.request("POST", "/v1/matches", {"name": "Ash"}).problem == UNAVAILABLE
        ask(redis, "CONFIG", "SET", *mend)
    until(lambda: is_ready(api))
    api.open(2)


def test_a_redis_that_is_spoilt_in_mid_game_takes_no_write_is_still_read_and_heals(start_server, redis_server):
    server = start_server(store=redis_server.url)
    api = Api(server.port)
    table = api.open(1)
    for name, wrong, right in [
        ("appendfsync", "everysec", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        ("maxmemory-policy", "allkeys-lru", "noeviction"),
    ]:
        before = table.view()["players"]
        ask(redis_server, "CONFIG", "SET", name, wrong)
        until(lambda line=f"set `{name} {right}`": line in server.output)
        assert table.post(None, "players", name=name[:9]).problem == UNAVAILABLE and not is_ready(api)
        assert [player["name"] for player in table.view()["players"]] == [player["name"] for player in before]
        ask(redis_server, "CONFIG", "SET", name, right)
        until(lambda: is_ready(api))
        table.join(name[:9])


def test_a_redis_that_restarts_without_its_file_is_refused_from_the_first_write(start_api, redis_server):
    api = start_api(store=redis_server.url)
    api.open(1)
    redis_server.options = STOCK
    redis_server.restart()
    assert api.request("POST", "/v1/tables").problem == UNAVAILABLE
    assert ask(redis_server, "KEYS", "*:log") == []


def test_durable_off_waives_all_of_it(start_api, start_redis):
    api = start_api(store=start_redis(*STOCK, "--maxmemory-policy", "allkeys-lru").url, durable="off")
    assert is_ready(api)
    api.open(2)


def test_a_replica_stands_in_for_the_file(start_api, start_redis, tmp_path):
    primary = start_redis(*STOCK, "--repl-diskless-sync-delay", "0")
    api = start_api(store=primary.url)
    assert not is_ready(api)
    with replica_of(primary, tmp_path / "replica") as replica:
        until(lambda: follows(replica, primary) and is_ready(api))
        assert ask(replica, "EXISTS", f"spoons:{{{api.open(2).id}}}:log") == 1


def test_with_config_and_wait_blocked_redis_is_judged_by_what_info_shows(start_server, start_redis):
    blocked = ("--rename-command", "CONFIG", "", "--rename-command", "WAIT", "")
    redis = start_redis(*STOCK, *blocked)
    server = start_server(store=redis.url)
    api = Api(server.port)
    assert not is_ready(api)
    redis.options = blocked
    redis.restart()
    until(lambda: is_ready(api))
    api.open(2)
    assert server.output.count("refuses CONFIG") == 1


def test_with_info_blocked_nothing_is_seen_and_the_log_says_so(start_server, start_redis):
    server = start_server(store=start_redis("--rename-command", "INFO", "").url)
    Api(server.port).open(2)
    assert server.output.count("refuses INFO") == 1


def test_under_a_volatile_policy_nothing_of_ours_is_evicted(start_api, start_redis):
    redis = start_redis("--maxmemory-policy", "volatile-lru")
    with Receiver() as receiver:
        receiver.status = 500
        api = start_api(store=redis.url, **receiver.settings)
        table = api.open(bots=["expert"] * 4, start=True, sandbox={"seed": 1, "clock": "manual"})
        socket = table.socket()
        until(lambda: table.advance(2000)["round"]["number"] > 3)
        api.request("POST", "/v1/matches", {"name": "Ash"}, key="a key of twenty-two or more").ok()
        kinds = {"log", "meta", "snapshot", "landmarks", "presence", "outbox", "outbox-lease", "pointer", "lists"}
        until(lambda: kinds <= {key.rpartition(":")[2] for key in ask(redis, "KEYS", "*")})
        assert ",expires=0," in ask(redis, "INFO", "keyspace")

        ask(redis, "SET", "another:program", 1, "EX", 600)
        ask(redis, "CONFIG", "SET", "maxmemory", 1)
        until(lambda: not is_ready(api))
        assert "evicted_keys:1\r\n" in ask(redis, "INFO", "stats")
        ask(redis, "CONFIG", "SET", "maxmemory", 0)
        receiver.status = 204
        receiver.taken_through("game_started", table.id, 40)
        assert socket.next("snapshot")["table"]["id"] == table.view()["id"]


def test_with_no_ttl_to_help_nodes_free_every_key_of_a_table_that_has_expired(start_server, redis_server):
    with Receiver() as receiver:
        settings = {"keep_seconds": 3, "keep_finished_seconds": 3, **receiver.settings}
        server = start_server(command=serve_hastily(PROMPT_REMINDERS), store=redis_server.url, **settings)
        table = Api(server.port).open(name="Ash", bots=["expert"] * 3, start=True, room={"listed": True})
        table.socket("p1").next("snapshot")
        table.post("host", "pause").ok()
        own_keys = [f"spoons:{{home}}:{part}" for part in ("clock", "migrated", "upkeep")]

        def what_is_left():
            reminders = {member.split()[1] for member in ask(redis_server, "ZRANGE", own_keys[-1], 0, -1)}
            return sorted(ask(redis_server, "KEYS", "*")), reminders

        # The one reminder is to rewrite the append-only file. It is gone too if the hour has just struck.
        until(lambda: what_is_left() in ((own_keys, {"rewrite"}), (own_keys[:-1], set())), 40)


def test_two_nodes_need_six_connections_for_80_reads_at_once_and_heal_when_there_were_none(start_server, start_redis):
    redis = start_redis("--maxclients", "21")
    with ExitStack() as stack:
        for _ in range(21):
            (squatter := stack.enter_context(redis.connect())).sendall(b"PING\r\n")
            squatter.recv(99)
        servers = [start_server(store=redis.url) for _ in range(2)]
        nodes = [Api(server.port) for server in servers]
        assert not any(map(is_ready, nodes)) and "max number of clients" in servers[0].output
    until(lambda: all(map(is_ready, nodes)))
    tables = [nodes[0].open(1) for _ in range(40)]
    with ThreadPoolExecutor(80) as pool:
        reads = [
            pool.submit(table.via(Api(server.port)).get, None, "scorecard") for table in tables for server in servers
        ]
    assert [read.result().status for read in reads] == [200] * 80
    until(lambda: "connected_clients:7\r\n" in ask(redis, "INFO", "clients"))  # The seventh asks.
    assert all(map(is_ready, nodes))


def test_a_node_whose_plain_url_leads_to_a_cluster_is_not_ready_and_says_why(start_server, tmp_path):
    programs.require("redis-server", "valkey-server")
    with Cluster(tmp_path) as cluster:
        server = start_server(store=cluster.primary_of("home").url)
        assert not is_ready(Api(server.port)) and "redis+cluster://" in server.output
        server = start_server(store=cluster.url)
        assert is_ready(Api(server.port))
        ask(cluster.servers[-1], "CONFIG", "SET", "appendonly", "no")
        assert not is_ready(Api(server.port)), "one shard that can lose games is enough"
