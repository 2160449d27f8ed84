"""A strategy in any language: a process that reads a view and writes a move, a line of JSON each."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from typing import cast

import orjson

from ..client import Move, View
from .strategies import Misbehaved, TooSlow

LONGEST_LINE = 4096
EXIT_SECONDS = 1


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own, so that what it starts can be ended with it, and Ctrl-C does not look like a crash.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        assert self._process.stdin and self._process.stdout
        self._views, self._moves = self._process.stdin, self._process.stdout

    def __call__(self, view: View) -> Move | None:
        try:
            with suppress(BrokenPipeError):  # Its last words, or the lack of them, say more.
                self._views.write(orjson.dumps(view, option=orjson.OPT_APPEND_NEWLINE))
                self._views.flush()
            line = self._moves.readline(LONGEST_LINE)
        except TooSlow as error:
            raise Misbehaved(f"gave {error}. End each answer with a newline, and flush it.") from None
        if not line:
            raise Misbehaved(f"{self._ending()} without answering.")
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            return cast(Move | None, orjson.loads(text))  # Whoever asks checks it, as for any strategy.
        except orjson.JSONDecodeError:
            advice = "Write a move or null on one line, and anything else to standard error."
            raise Misbehaved(f"wrote {text!r:.200}, which is not JSON. {advice}") from None

    def _ending(self) -> str:
        try:
            return ending(self._process.wait(EXIT_SECONDS))
        except TimeoutExpired:
            return "closed its standard output"

    def close(self) -> None:
        """The end of its input is its cue to finish. Whatever is still running a moment later is killed."""
        try:
            os.set_blocking(self._views.fileno(), False)  # It may have stopped reading, with a view half sent.
            with suppress(BlockingIOError, BrokenPipeError):
                self._views.close()
            with suppress(TimeoutExpired):
                self._process.wait(EXIT_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._moves.close()


def ending(status: int) -> str:
    """How a process ended, in words."""
    return f"exited with status {status}" if status >= 0 else f"was ended by a signal ({signal.strsignal(-status)})"
