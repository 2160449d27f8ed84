"""Runs a strategy in any language as a subprocess, which reads each view and writes each move as a line of JSON."""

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
from .strategies import BadAnswer, TooSlow

LONGEST_LINE = 4096
EXIT_SECONDS = 1


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        # A new session lets `close` kill the program's children too, and keeps Ctrl-C from reaching the program.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        assert isinstance(self._process.stdin, BufferedWriter) and self._process.stdout
        self._views, self._moves = self._process.stdin, self._process.stdout

    def __call__(self, view: StrategyView) -> Move | None:
        try:
            with suppress(OSError):  # If the program has exited, its output or exit status is reported below.
                self._views.write(msgspec.json.encode(view) + b"\n")
                self._views.flush()
            line = self._moves.readline(LONGEST_LINE)
        except TooSlow as error:
            raise BadAnswer(f"gave {error}. End each answer with a newline, and flush it.") from None
        if not line:
            raise BadAnswer(f"{self._describe_exit()} without answering.")
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            return cast(Move | None, msgspec.json.decode(text))  # `strategies.ask` validates the move.
        except (msgspec.DecodeError, RecursionError):
            advice = "Write a move or null on one line, and anything else to standard error."
            raise BadAnswer(f"wrote {text!r:.200}, which is not JSON. {advice}") from None

    def _describe_exit(self) -> str:
        try:
            return describe_exit(self._process.wait(EXIT_SECONDS))
        except TimeoutExpired:
            return "closed its standard output"

    def close(self) -> None:
        """Closes the program's input, which tells it to exit. Kills whatever is still running after `EXIT_SECONDS`."""
        try:
            self._views.raw.close()  # Skip the flush, which would block if the program has stopped reading.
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


def describe_exit(status: int) -> str:
    """Describes a process's exit status in words."""
    return f"exited with status {status}" if status >= 0 else f"was ended by a signal ({signal.strsignal(-status)})"
