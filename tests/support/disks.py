"""Make-believe disks for SQLite. Each is a VFS that becomes the process's default one."""

import sys
import threading
from pathlib import Path

import apsw
from gevent.monkey import get_original

from .hasty import serve_hastily

_block_thread = get_original("time", "sleep")


class SlowDisk(apsw.VFS):
    """Each sync takes `seconds` longer. It also waits for as long as the `gate` file exists, and marks that file."""

    def __init__(self, gate, seconds=0):
        self.gate, self.seconds = Path(gate), seconds
        super().__init__("slow", "", makedefault=True)

    def xOpen(self, name, flags):
        return _SlowFile(self, name, flags)


class _SlowFile(apsw.VFSFile):
    def __init__(self, disk, name, flags):
        self.disk = disk
        super().__init__("unix", name, flags)

    def xSync(self, flags):
        gate = self.disk.gate
        while gate.exists():
            gate.with_suffix(".reached").touch()
            _block_thread(0.005)
        _block_thread(self.disk.seconds)
        super().xSync(flags)


class Gate:
    """Within a `with` block, no sync of a SlowDisk returns."""

    def __init__(self, folder):
        self.path = Path(folder) / "gate"

    def serve(self, seconds=0, constants=None):
        """A `command` for a Server on a SlowDisk."""
        prelude = (
            f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})\n"
            f"from tests.support.disks import SlowDisk; disk = SlowDisk({str(self.path)!r}, {seconds})"
        )
        return serve_hastily(constants or {}, prelude)

    def is_reached(self):
        return self.path.with_suffix(".reached").exists()

    def __enter__(self):
        self.path.with_suffix(".reached").unlink(missing_ok=True)
        self.path.touch()

    def __exit__(self, *exception):
        self.path.unlink()


class VolatileDisk(apsw.VFS):
    """Knows which writes to one folder's files have been synced, and so what a power cut would leave of them.

    `before_step` is called ahead of every write, truncation and sync. No sync reaches the real disk.
    """

    def __init__(self, folder):
        self.folder = Path(folder)
        self.synced = {file.name: file.read_bytes() for file in self.folder.iterdir()}
        self.unsynced = {}
        self.before_step = lambda: None
        self.lock = threading.Lock()
        super().__init__("volatile", "", makedefault=True)

    def xOpen(self, name, flags):
        return _VolatileFile(self, name, flags)

    def xDelete(self, name, sync_folder):
        if Path(name).parent == self.folder:
            self.synced.pop(Path(name).name, None)
            self.unsynced.pop(Path(name).name, None)
        Path(name).unlink(missing_ok=True)

    def after_a_cut(self, survives):
        """Returns each file's synced content, with those of its unsynced steps for which `survives()` is true."""
        return {
            name: (self.synced.get(name, b""), [step for step in self.unsynced.get(name, ()) if survives()])
            for name in sorted(self.synced | self.unsynced)
        }


def content_after(synced, steps):
    """A step is an offset and the bytes written there, or None for a truncation."""
    content = bytearray(synced)
    for offset, data in steps:
        content += bytes(max(offset - len(content), 0))
        content[offset : sys.maxsize if data is None else offset + len(data)] = data or b""
    return bytes(content)


class _VolatileFile(apsw.VFSFile):
    def __init__(self, disk, name, flags):
        path = Path(name.filename() if isinstance(name, apsw.URIFilename) else name or "")
        self.disk, self.name = disk, path.name if path.parent == disk.folder else None
        super().__init__("unix", name, flags)

    def _note(self, offset, data):
        if self.name:
            with self.disk.lock:
                self.disk.before_step()
                self.disk.unsynced.setdefault(self.name, []).append((offset, data))

    def xWrite(self, data, offset):
        self._note(offset, bytes(data))
        super().xWrite(data, offset)

    def xTruncate(self, size):
        self._note(size, None)
        super().xTruncate(size)

    def xSync(self, flags):
        if self.name:
            disk = self.disk
            with disk.lock:
                disk.before_step()
                disk.synced[self.name] = content_after(
                    disk.synced.get(self.name, b""), disk.unsynced.pop(self.name, ())
                )
