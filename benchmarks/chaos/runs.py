"""The two runs: what is broken, and when."""

import asyncio
import random
import time
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from spoons_api.store import open_store
from tests.support.logs import records
from tests.support.processes import Redis, Server
from tests.support.relay import RelayProcess

from . import check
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
    output: str = ""

    @property
    def moves(self):
        return sum(move.result is not None for _, diaries in self.tables for diary in diaries for move in diary.moves)

    def faults(self):
        found = [fault for log, diaries in self.tables for fault in check.faults(log, diaries)]
        return found + ["a server logged a traceback"] * ('File "' in self.output)


def one_server(folder, tables, kills, seed):
    """SIGKILL for the one server on SQLite, at random moments."""
    chance, store_url = random.Random(seed), f"sqlite:///{folder}/spoons.db"
    with Server(folder, store=store_url) as server:
        network = Network([server.port], seed)

        def break_things():
            for _ in range(kills):
                time.sleep(chance.uniform(0.05, 2))
                server.restart()
                network.counts["server kills"] += 1
            time.sleep(1)

        diaries = asyncio.run(_play(network, tables, break_things))
    return Outcome(network.counts, _with_logs(store_url, diaries), output=server.output)


def three_nodes(folder, tables, cycles, seed):
    """Each cycle kills a node, kills Redis, and loses Redis's replies in two ways, in a random order."""
    chance, killed_at = random.Random(seed), []
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(f"{folder}/redis"))
        relay = stack.enter_context(RelayProcess()).relay(redis.port)
        nodes = [stack.enter_context(Server(folder, store=relay.read("url"))) for _ in range(3)]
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
            relay.drop_reply_to(b"EVALSHA", times=chance.randint(1, 12))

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

        diaries = asyncio.run(_play(network, tables, break_things))
        network.counts["Redis replies lost"] = relay.read("replies_dropped")
        waits = [_longest_wait(network, moment) for moment in killed_at]
        return Outcome(network.counts, _with_logs(redis.url, diaries), waits, "".join(node.output for node in nodes))


def _longest_wait(network, killed_at):
    hit = [(began, ended) for began, ended in network.waits if began - WATCHED_SECONDS < killed_at < ended]
    return max((ended - max(began, killed_at) for began, ended in hit), default=float("inf"))


async def _play(network, tables, break_things):
    stop = asyncio.Event()
    playing = asyncio.gather(*(play_table(network, number, stop) for number in range(tables)))
    try:
        await asyncio.to_thread(break_things)
    finally:
        stop.set()
    diaries = await playing
    network.hang_up()
    return diaries


def _with_logs(store_url, diaries_by_table):
    with closing(open_store(store_url)) as store:
        return [(records(store, diaries[0].table_id), diaries) for diaries in diaries_by_table]
