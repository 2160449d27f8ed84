"""SQLite on a disk that fills. The disk is make-believe: a budget that the store's files share."""

import errno
import os
import resource
import sys
from contextlib import closing, contextmanager

import apsw
import pytest

from spoons_api.store import open_store
from spoons_api.store.base import NO_ENTRY, StoreError
from spoons_api.store.sqlite import writer
from tests.support.logs import FAR_FUTURE, append, entry, write
from tests.support.processes import until

KEPT = "BBBBBB"

pytestmark = pytest.mark.slow


class Disk(apsw.VFS):
    def __init__(self, folder):
        self.folder, self.size = folder, 3 * 2**19
        super().__init__("small", "", makedefault=True)

    @property
    def used(self):
        return sum(file.stat().st_size for file in self.folder.iterdir())

    def has_room_for(self, growth):
        return growth <= 0 or self.used + growth <= self.size

    def xOpen(self, name, flags):
        return _File(self, name, flags)


class _File(apsw.VFSFile):
    def __init__(self, disk, name, flags):
        self.disk = disk
        super().__init__("unix", name, flags)

    def xWrite(self, data, offset):
        if not self.disk.has_room_for(offset + len(data) - self.xFileSize()):
            raise apsw.FullError
        super().xWrite(data, offset)


@pytest.fixture
def disk(tmp_path, monkeypatch):
    small, real_write = Disk(tmp_path), os.write

    def write_if_it_fits(descriptor, data):
        if not small.has_room_for(len(data)):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real_write(descriptor, data)

    monkeypatch.setattr(os, "write", write_if_it_fits)
    monkeypatch.setattr(sys, "unraisablehook", lambda _: None)  # APSW reports there each fault that a VFS raises.
    yield small
    small.unregister()


@pytest.fixture(autouse=True)
def probed_every_time(monkeypatch):
    """Or `fill` could stop at a write-ahead log that the next probe would have emptied."""
    monkeypatch.setattr(writer, "PROBE_EVERY_SECONDS", 0)


@pytest.fixture
def store_url(tmp_path):
    return f"sqlite:///{tmp_path}/store.db"


@contextmanager
def files_limited_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def fill(store, rounds=10_000, tables=10):
    """The tables write in turn, so that each is spread over every page. They expire in an hour."""
    write(store, KEPT, [entry(1)])
    last, expires_at = NO_ENTRY, store.clock.running_time() + 3_600_000
    for position in range(1, rounds):
        new = entry(position, body=bytes(200))
        if store.log.append([append(f"T{n}", last, new, expires_at) for n in range(tables)]) != [True] * tables:
            assert store.log.read("T0", last.position) == [last]
            return
        last = new


def is_ready(store):
    try:
        store.check()
    except StoreError as error:
        assert "full" in str(error)
        return False
    return True


def assert_heals_by_expiry(store):
    store.maintain()
    assert not is_ready(store)
    assert isinstance(store.log.append([append(KEPT, entry(1), entry(2))])[0], StoreError)
    store.clock._running_offset += 2 * 3_600_000
    until(lambda: store.maintain() or is_ready(store), what="the store to heal")
    assert store.log.append([append(KEPT, entry(1), entry(2), FAR_FUTURE)]) == [True]
    assert store._db.reader.query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("tables", [1, 10, 40])
def test_a_disk_that_the_store_fills_is_not_ready_until_tables_expire(disk, store, tables):
    fill(store, tables=tables)
    assert_heals_by_expiry(store)


def test_so_is_a_file_that_may_grow_no_further(store):
    with files_limited_to(2**20):
        fill(store)
        assert_heals_by_expiry(store)


@pytest.mark.parametrize("restarted", [False, True])
def test_it_heals_even_if_something_else_has_taken_every_last_byte(disk, store_url, open_another, restarted):
    disk.size = 2**30
    store = open_another()
    fill(store, rounds=300)
    store._db.empty_wal()
    if restarted:
        store.close()
    disk.size = disk.used
    if restarted:
        store = open_another()
    assert isinstance(store.log.append([append(KEPT, entry(1), entry(2))])[0], StoreError)
    assert_heals_by_expiry(store)


def test_it_heals_when_the_operator_makes_room(disk, store):
    fill(store)
    disk.size *= 2
    until(lambda: is_ready(store))


def test_sqlite_is_one_that_can_checkpoint_beside_a_commit(store_url):
    with closing(open_store(store_url)) as store:
        [(version,)] = store._db.reader.query("SELECT sqlite_version()")
    assert tuple(map(int, version.split("."))) >= (3, 51, 3)
