"""A wall clock that a test can set, for the processes that it starts. Their steady clocks are left alone."""

from pathlib import Path

from . import programs


class WallClock:
    def __init__(self, folder):
        self._file = Path(folder) / "wall-clock"
        self.set(0)
        library = Path(programs.require("faketime")).parents[1].glob("lib/**/faketime/libfaketimeMT.so.1")
        self.env = {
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
