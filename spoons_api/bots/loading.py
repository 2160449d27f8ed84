"""Loads the strategy that a command-line argument names."""

import importlib.util
import shlex
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import count
from pathlib import Path

from ..client import Strategy
from ..engine.declare.units import Level
from ..engine.rules.computers import LEVELS
from .program import Program
from .strategies import author_traceback

EXEC = "exec:"
_copies = count(1)


class LoadError(Exception):
    """The strategy named on the command line cannot be loaded."""


def level_named(name: str) -> Level | None:
    return next((level for level in LEVELS if level == name.lower()), None)


def load(name: str) -> AbstractContextManager[Strategy]:
    """Loads `file.py:function` or starts `exec:COMMAND`. Each call makes a new copy, so seats share no state."""
    if name.startswith(EXEC):
        return closing(_start(name.removeprefix(EXEC)))
    return _function(name)


def _start(command: str) -> Program:
    try:
        # On Windows a backslash separates folders, so keep shlex from reading it as an escape.
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise LoadError(f"{command!r} is not a command: {error}.") from None
    if not words:
        raise LoadError("`exec:` needs a command, all in one argument: 'exec:node my_bot.mjs'.")
    try:
        return Program(words)
    except OSError as error:
        raise LoadError(f"Cannot run {words[0]}: {error.strerror}.") from None


@contextmanager
def _function(name: str) -> Iterator[Strategy]:
    file, _, function = name.rpartition(":")
    if not file.endswith(".py") or not function.isidentifier():
        kinds = f"{', '.join(LEVELS)}, file.py:function or, in quotes, 'exec:COMMAND ARGUMENTS'"
        raise LoadError(f"{name!r} is not a strategy. Give {kinds}.")
    path = Path(file).resolve()
    if not path.is_file():
        raise LoadError(f"There is no file {file}.")
    spec = importlib.util.spec_from_file_location(f"spoons_strategy_{next(_copies)}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # Lets the file import modules beside it, as a script can.
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        advice = 'Code that is meant for `python FILE` alone belongs under `if __name__ == "__main__":`.'
        raise LoadError(f"{file} failed as it was loaded.\n{author_traceback(error)}{advice}") from error
    strategy: Strategy | None = getattr(module, function, None)
    if not callable(strategy):
        raise LoadError(f"{file} has no function `{function}`.")
    try:
        yield strategy
    finally:
        del sys.modules[spec.name]
