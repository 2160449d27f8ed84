"""What finished games take of SQLite's disk, before and after their logs are packed."""

import asyncio
from contextlib import closing

import apsw

from spoons_api.store import open_store
from tests.support.processes import Server

from . import games, moves

GAMES_KEPT = 1000 * 90
MOVE_SECONDS = 10


def measure(folder, play):
    """Returns the number of entries that `play` stores, and their bytes on disk: plain, and then packed."""
    with Server(folder, durable="off") as node:
        play(node)
    path = folder / "spoons.db"
    with closing(apsw.Connection(str(path))) as db, closing(open_store(f"sqlite:///{path}", False)) as store:
        used = "SELECT sum(pgsize) FROM dbstat"
        entries, plain = db.execute("SELECT count(*) FROM entries").get, db.execute(used).get
        db.execute("UPDATE to_pack SET due_at = 0")
        while db.execute("SELECT count(*) FROM to_pack").get:
            store.maintain()
        [(packed_bytes,)] = db.execute("SELECT sum(length(body)) FROM chunks")
        per_entry = packed_bytes / (entries - db.execute("SELECT count(*) FROM entries").get)
        print(f"  {plain / entries:.0f} bytes an entry plain, and {per_entry:.0f} in a chunk")
        return entries, plain, db.execute(used).get


def run(folder, count):
    for seats in (4, 8):
        print(f"Games of {seats} Standard computers")

        def play(node, seats=seats):
            for seed in range(1, count + 1):
                asyncio.run(games.play(node.port, seed, seats))

        entries, plain, packed = (total / count for total in measure(folder / str(seats), play))
        print(f"  a game has {entries:,.0f} entries: {plain / 1024:,.0f} KiB plain, {packed / 1024:,.0f} KiB packed")
        print(f"  {GAMES_KEPT:,} games: {GAMES_KEPT * plain / 1e9:.0f} GB, or {GAMES_KEPT * packed / 1e9:.1f} packed")
    print("People, with an idempotency key on each move")
    measure(folder / "people", lambda node: asyncio.run(moves.play(node, {}, MOVE_SECONDS)))
    return True
