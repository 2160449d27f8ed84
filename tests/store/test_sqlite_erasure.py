"""What SQLite deletes is gone from its files, while it goes on serving."""

import re
from random import Random

import pytest

from spoons_api.store.base import NO_ENTRY, Listing
from spoons_api.store.sqlite import upkeep
from tests.support.logs import append, entry
from tests.support.processes import until


@pytest.fixture
def store_url(tmp_path):
    return f"sqlite:///{tmp_path}/store.db"


def tables_named_in(folder):
    content = b"".join(file.read_bytes() for file in folder.glob("store.db*") if not file.name.endswith("shm"))
    return {name.decode() for name in re.findall(rb"<(T\d+)>", content)}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_no_trace_is_left_of_tables_that_shared_their_pages_with_others(store, tmp_path, monkeypatch, seed):
    """Rows of all sizes come and go, so SQLite moves those that stay from page to page before their own turn comes."""
    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_SECONDS", 0)
    monkeypatch.setattr("spoons_api.store.sqlite.entries.PACK_AFTER_MS", 0)
    random, ends = Random(seed), {}

    def words(table, most):
        return f"<{table}>".encode() * random.randint(1, most)

    def next_append(table, **extras):
        last = ends[table]
        ends[table] = entry(last.position + 1, body=words(table, 60))
        if random.random() < 0.2:
            extras |= {"snapshot": words(table, 400), "listing": Listing(("all",), 1, words(table, 30))}
        return append(table, last, ends[table], **extras)

    for wave in range(8):
        ends |= {f"T{wave}{number:02}": NO_ENTRY for number in range(30)}
        store.log.append([next_append(table) for table in [*ends, *random.choices(list(ends), k=1500)]])
        closed = random.sample(list(ends), len(ends) // 2)
        store.log.append([next_append(table, renews=True, expires_at=1) for table in closed])
        until(lambda closed=closed: store.maintain() or not any(store.log.read(table, 1) for table in closed))
        ends = {table: last for table, last in ends.items() if table not in closed}
        assert tables_named_in(tmp_path) == set(ends)
