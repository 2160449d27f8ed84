"""The runs: what is broken, and when.

Given a webhook receiver, a run also checks what it was sent and the list of tables, which can mean waiting for them.
"""

import asyncio
import random
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

import apsw

from spoons_api.store import open_store
from spoons_api.store.redis.keys import FIRST_SHARD_TAG
from tests.support.logs import records
from tests.support.processes import Redis, Server, ValkeyOverTls, until
from tests.support.redis_groups import Cluster, Sentinels
from tests.support.relay import RelayProcess

from . import beside, check, matches
from .network import Network
from .tables import play_table

NODE_DOWN_SECONDS = 2
WATCHED_SECONDS = 1


@dataclass
class Outcome:
    counts: Counter = field(default_factory=Counter)
    tables: list = field(default_factory=list)
    """Each table's log, and its people's diaries."""
    waits_after_kills: list = field(default_factory=list)
    """For each killed node, the longest that any client then waited for a move or for its stream."""
    waits_after_failovers: dict = field(default_factory=dict)
    """For each kind of fault, and each time that it struck, the longest that any client then waited."""
    output: str = ""
    faults_beside: list = field(default_factory=list)
    """Of matches, webhooks and the list of tables."""

    @property
    def moves(self):
        return sum(move.result is not None for _, diaries in self.tables for diary in diaries for move in diary.moves)

    def faults(self):
        found = [fault for log, diaries in self.tables for fault in check.faults(log, diaries)]
        return found + self.faults_beside + ["a server logged a traceback"] * ('File "' in self.output)


def one_server(folder, tables, kills, seed, receiver=None):
    """SIGKILL for the one server on SQLite, at random moments."""
    chance, store_url = random.Random(seed), f"sqlite:///{folder}/spoons.db"
    with _node(folder, receiver, store=store_url) as server:
        network = Network([server.port], seed)

        def break_things():
            for _ in range(kills):
                time.sleep(chance.uniform(0.05, 2))
                server.restart()
                network.counts["server kills"] += 1
            time.sleep(1)

        played = asyncio.run(_play(network, tables, break_things))
        if receiver:  # The file cannot be opened while it is served, so the deliveries get their time first.
            until(lambda: not _waiting_messages(f"{folder}/spoons.db"), beside.PATIENCE_SECONDS, "the webhooks")
    return _outcome(store_url, network, played, [server], receiver)


def three_nodes(folder, tables, cycles, seed, receiver=None, kind=Redis):
    """Each cycle kills a node, kills Redis, and loses Redis's replies in two ways, in a random order."""
    chance, killed_at = random.Random(seed), []
    with ExitStack() as stack:
        redis = stack.enter_context(kind(f"{folder}/redis"))
        relay = stack.enter_context(RelayProcess()).relay(redis.port)
        relayed = redis.url.replace(f"127.0.0.1:{redis.port}", f"127.0.0.1:{relay.read('port')}")
        nodes = [stack.enter_context(_node(folder, receiver, store=relayed)) for _ in range(3)]
        network = Network([node.port for node in nodes], seed)

        def kill_a_node():
            time.sleep(1)  # So that the waits are this fault's, and not the last one's.
            node = chance.choice(nodes)
            killed_at.append(time.monotonic())
            node.kill()
            time.sleep(NODE_DOWN_SECONDS)
            node.start()
            network.counts["node kills"] += 1

        def kill_redis():
            redis.restart()
            network.counts["Redis kills"] += 1

        def cut_replies():
            # The relay cannot read TLS, so there any request will do.
            relay.drop_reply_to(b"EVALSHA" if kind is Redis else b"", times=chance.randint(1, 12))

        def swallow_replies():
            relay.mute()
            time.sleep(chance.uniform(0.1, 3))
            relay.heal()

        def break_things():
            for _ in range(cycles):
                for fault in chance.sample([kill_a_node, kill_redis, cut_replies, swallow_replies], 4):
                    time.sleep(chance.uniform(0.3, 1.5))
                    fault()
            time.sleep(1)

        played = asyncio.run(_play(network, tables, break_things))
        network.counts["Redis replies lost"] = relay.read("replies_dropped")
        waits = [_longest_wait(network, moment) for moment in killed_at]
        return _outcome(redis.url, network, played, nodes, receiver, waits_after_kills=waits)


def valkey_tls(folder, tables, cycles, seed, receiver=None):
    """The three nodes' run, on Valkey over TLS."""
    return three_nodes(folder, tables, cycles, seed, receiver, kind=ValkeyOverTls)


def sentinel(folder, tables, cycles, seed, receiver=None):
    """A primary with two replicas. Each cycle has a planned failover, and kills the primary."""
    with Sentinels(folder) as group:
        faults = {
            "planned failover": lambda chance, table_ids: group.fail_over(),
            "killed primary": lambda chance, table_ids: group.kill_primary(),
        }
        return _failing_over(folder, group, faults, tables, cycles, seed, receiver)


def cluster(folder, tables, cycles, seed, receiver=None):
    """Three shards, with two replicas each. Each cycle has a planned failover, kills a primary, and moves slots."""
    with Cluster(folder, replicas=2) as group:

        def move_slots(chance, table_ids):
            for tag in ("index", FIRST_SHARD_TAG, *chance.sample(table_ids, 3)):
                group.move(tag)

        faults = {
            "planned failover": lambda chance, table_ids: group.fail_over(group.primary_of(chance.choice(table_ids))),
            "killed primary": lambda chance, table_ids: group.kill_primary(group.primary_of(chance.choice(table_ids))),
            "moved slots": move_slots,
        }
        return _failing_over(folder, group, faults, tables, cycles, seed, receiver)


def _failing_over(folder, group, faults, tables, cycles, seed, receiver):
    """Two nodes. Nothing is mended until play has gone on by itself."""
    chance, spans = random.Random(seed), []
    with ExitStack() as stack:
        nodes = [stack.enter_context(_node(folder, receiver, store=group.url)) for _ in range(2)]
        network = Network([node.port for node in nodes], seed)

        def play_a_while():
            since, moves = time.monotonic(), len(network.waits)
            until(lambda: len(network.waits) > moves + 5 * tables, 60, "play to go on")
            until(lambda: all(began > since for began in list(network.waiting_since.values())), 60, "every table")

        def break_things():
            until(lambda: len(network.table_ids) == tables, 60, "the tables to open")
            play_a_while()
            for _ in range(cycles):
                for name in chance.sample(list(faults), len(faults)):
                    began = time.monotonic()
                    faults[name](chance, network.table_ids)
                    play_a_while()
                    group.mend()
                    spans.append((name, began, time.monotonic()))
                    network.counts[name] += 1

        played = asyncio.run(_play(network, tables, break_things))
        waits = defaultdict(list)
        for name, first, last in spans:
            waits[name].append(max(ended - began for began, ended in network.waits if first <= began < last))
        return _outcome(group.url, network, played, nodes, receiver, waits_after_failovers=waits)


def _node(folder, receiver, **settings):
    return Server(folder, **settings | matches.SETTINGS | (receiver.settings if receiver else {}))


def _waiting_messages(file):
    with closing(apsw.Connection(file, apsw.SQLITE_OPEN_READONLY)) as db:
        return db.execute("SELECT count(*) FROM messages").get


def _longest_wait(network, killed_at):
    hit = [(began, ended) for began, ended in network.waits if began - WATCHED_SECONDS < killed_at < ended]
    return max((ended - max(began, killed_at) for began, ended in hit), default=float("inf"))


async def _play(network, tables, break_things):
    """Returns what was wrong with matches, and then each table's diaries."""
    stop = asyncio.Event()
    playing = asyncio.gather(
        matches.seek(network, stop), *(play_table(network, number, stop) for number in range(tables))
    )
    try:
        await asyncio.to_thread(break_things)
    finally:
        stop.set()
    played = await playing
    network.hang_up()
    return played


def _outcome(store_url, network, played, nodes, receiver, **waits):
    faults_of_matches, *diaries_by_table = played
    with closing(open_store(store_url)) as store:
        logs = {table_id: records(store, table_id) for table_id in network.table_ids}
        tables = [(logs[diaries[0].table_id], diaries) for diaries in diaries_by_table]
        outcome = Outcome(network.counts, tables, faults_beside=faults_of_matches, **waits)
        if receiver:
            outcome.faults_beside += beside.faults(store, receiver, logs)
            distinct = len({delivery.id for delivery in receiver.deliveries})
            outcome.counts.update({"webhooks": distinct, "webhooks sent again": len(receiver.deliveries) - distinct})
    outcome.output = "".join(node.output for node in nodes)
    return outcome
