"""A wall clock that a test can set, for the processes that it starts. Their steady clocks are left alone."""

import sys
from pathlib import Path

from . import programs


class WallClock:
    def __init__(self, folder):
        self._file = Path(folder) / "wall-clock"
        self.set(0)

    @property
    def serve(self):
        """A `command` for a Server. Python's `time.sleep` fails under libfaketime."""
        script = (
            f"import pathlib, time; true_ns, file = time.time_ns, pathlib.Path({str(self._file)!r})\n"
            "time.time_ns = lambda: true_ns() + int(file.read_text()) * 10**9\n"
            "time.time = lambda: time.time_ns() / 1e9\n"
            "from spoons_api.cli.main import main; main(['serve'])"
        )
        return (sys.executable, "-c", script)

    @property
    def env(self):
        """For a Redis."""
        library = Path(programs.require("faketime")).parents[1].glob("lib/**/faketime/libfaketimeMT.so.1")
        return {
            # With libc ahead of it, Redis's own allocator is not used. That and libfaketime wait for each other.
            "LD_PRELOAD": f"{next(library)} libc.so.6",
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }

    def set(self, seconds_off):
        """At one stroke, so that nobody reads half of it."""
        draft = self._file.with_suffix(".draft")
        draft.write_text(f"{seconds_off:+}")
        draft.replace(self._file)
