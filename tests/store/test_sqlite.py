import subprocess
from contextlib import closing

import apsw
import pytest

from spoons_api.games import GAMES
from spoons_api.runtime.table.replica import Replica
from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, DamagedTable, StoreError
from spoons_api.store.sqlite import database, upkeep
from tests.support.api import Api
from tests.support.hasty import serve_hastily
from tests.support.logs import append, entry, write
from tests.support.processes import Server, until

A, B = "BBBBBB", "ZZZZZZ"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "store.db"


@pytest.fixture
def store_url(path):
    return f"sqlite:///{path}"


def run_sql(path, sql):
    """With the store's own SQLite: two copies of the library in one process do not see each other's locks."""
    with closing(apsw.Connection(str(path))) as db:
        return db.execute(sql).fetchall()


@pytest.mark.slow
def test_a_second_server_on_one_file_refuses_to_start_and_says_to_use_redis(start_server, tmp_path):
    table = Api(start_server().port).open(3)
    second = Server(tmp_path, serve_hastily({"store.sqlite.database.LOCK_WAIT_SECONDS": 0}))
    ended = subprocess.run(second.command, env=second.env, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert "SPOONS_STORE" in ended.stderr and "redis://" in ended.stderr
    table.post("host", "start").ok()


def test_a_link_to_the_file_does_not_get_round_the_lock(store, path, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    (tmp_path / "link.db").symlink_to(path)
    with pytest.raises(StoreError, match="is serving it"):
        open_store(f"sqlite:///{tmp_path}/link.db")


def test_only_the_owner_can_read_the_files(store, path):
    write(store, A, [entry(1)])
    assert {file.stat().st_mode & 0o777 for file in path.parent.glob("store.db*")} == {0o600}


def test_a_file_from_a_later_version_is_refused(store_url, path):
    open_store(store_url).close()
    run_sql(path, "PRAGMA user_version = 4")
    with pytest.raises(StoreError, match=r"format 4.*upgrade"):
        open_store(store_url)


def test_another_programs_database_is_refused_and_left_alone(store_url, path):
    run_sql(path, "CREATE TABLE accounts (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="other program"):
        open_store(store_url)
    assert path.read_bytes() == before


def test_syncs_reach_the_drive_on_macos_too(store):
    for connection in (store._db._db, store._db._checkpointer):
        assert connection.query("PRAGMA fullfsync") == [(1,)]


def test_a_missing_entry_is_noticed(store, path):
    write(store, A, [entry(1), entry(2)])
    run_sql(path, "DELETE FROM entries WHERE position = 1")
    with pytest.raises(DamagedTable, match="missing"):
        Replica(A, store, GAMES).catch_up()


def test_a_batch_that_fails_half_way_leaves_nothing_to_be_read(store, path):
    write(store, B, [entry(1)])
    run_sql(path, "UPDATE entries SET id = CAST(x'ff' AS TEXT)")
    outcomes = store.log.append([append(A, NO_ENTRY, entry(1)), append(B, NO_ENTRY, entry(1))])
    assert isinstance(outcomes[1], StoreError)
    assert store.log.read(A, 1) == ([entry(1)] if outcomes[0] is True else [])


def test_a_corrupt_page_fails_its_own_table_and_not_those_that_share_the_commit(store_url, path):
    with closing(open_store(store_url)) as store:
        bad, good = (write(store, name, [entry(n, name) for n in range(1, 400)]) for name in (B, A))
    data = bytearray(path.read_bytes())
    size = int.from_bytes(data[16:18])
    page = data.rindex(bad[-1].id.encode()) // size * size
    data[page : page + size] = b"\xff" * size
    path.write_bytes(data)
    with closing(open_store(store_url)) as store:
        outcomes = store.log.append([append(A, good[-1], entry(400)), append(B, bad[-1], entry(400))])
        assert outcomes[0] is True and isinstance(outcomes[1], DamagedTable)
        assert store.log.read(A, 400) == [entry(400)]


def test_the_files_shrink_once_their_tables_have_expired(store, path, monkeypatch):
    def size():
        return sum(file.stat().st_size for file in path.parent.glob("store.db*"))

    monkeypatch.setattr(upkeep, "CHECKPOINT_AFTER_SECONDS", 0)
    for number in range(50):
        write(store, f"T{number}", [entry(n, body=bytes(4000)) for n in range(1, 25)], expires_at=1)
    assert size() > 4 * 2**20
    until(lambda: store.maintain() or size() < 2**20, what="the files to shrink")
