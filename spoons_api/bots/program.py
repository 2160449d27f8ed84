"""A strategy in any language: a process that reads a view and writes a move, a line of JSON each."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedWriter
from subprocess import PIPE, Popen, TimeoutExpired
from typing import cast

import msgspec

from ..client import Move, StrategyView
from .strategies import Misbehaved, TooSlow

LONGEST_LINE = 4096
EXIT_SECONDS = 1


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own, so that what it starts can be ended with it, and Ctrl-C does not look like a crash.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        assert isinstance(self._process.stdin, BufferedWriter) and self._process.stdout
        self._views, self._moves = self._process.stdin, self._process.stdout

    def __call__(self, view: StrategyView) -> Move | None:
        try:
            with suppress(OSError):  # The program has exited. What it wrote, or its exit status, is the better report.
                self._views.write(msgspec.json.encode(view) + b"\n")
                self._views.flush()
            line = self._moves.readline(LONGEST_LINE)
        except TooSlow as error:
            raise Misbehaved(f"gave {error}. End each answer with a newline, and flush it.") from None
        if not line:
            raise Misbehaved(f"{self._ending()} without answering.")
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            return cast(Move | None, msgspec.json.decode(text))  # `strategies.ask` checks that it is a move.
        except (msgspec.DecodeError, RecursionError):
            advice = "Write a move or null on one line, and anything else to standard error."
            raise Misbehaved(f"wrote {text!r:.200}, which is not JSON. {advice}") from None

    def _ending(self) -> str:
        try:
            return ending(self._process.wait(EXIT_SECONDS))
        except TimeoutExpired:
            return "closed its standard output"

    def close(self) -> None:
        """Ends the program's input, which is its cue to exit. Whatever is still running a moment later is killed."""
        try:
            self._views.raw.close()  # Not flushed: the program may have stopped reading, with a view half sent.
            with suppress(TimeoutExpired):
                self._process.wait(EXIT_SECONDS)
        finally:
            if sys.platform == "win32":
                self._process.kill()
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._moves.close()


def ending(status: int) -> str:
    """How a process ended, in words."""
    return f"exited with status {status}" if status >= 0 else f"was ended by a signal ({signal.strsignal(-status)})"
