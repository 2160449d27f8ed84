"""From a name on the command line to a strategy."""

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
from .strategies import authors_trace

EXEC = "exec:"
_copies = count(1)


class LoadError(Exception):
    """A name on the command line gives no strategy."""


def level_named(name: str) -> Level | None:
    return next((level for level in LEVELS if level == name.lower()), None)


def load(name: str) -> AbstractContextManager[Strategy]:
    """A fresh copy of `file.py:function` or `exec:COMMAND`, so that two seats with one strategy share nothing."""
    if name.startswith(EXEC):
        return closing(_start(name.removeprefix(EXEC)))
    return _function(name)


def _start(command: str) -> Program:
    try:
        # On Windows a backslash is part of a path, and escapes nothing.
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
        sys.path.append(str(path.parent))  # So that it can import its neighbours, as a script can.
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        advice = 'Code that is meant for `python FILE` alone belongs under `if __name__ == "__main__":`.'
        raise LoadError(f"{file} failed as it was loaded.\n{authors_trace(error)}{advice}") from error
    strategy: Strategy | None = getattr(module, function, None)
    if not callable(strategy):
        raise LoadError(f"{file} has no function `{function}`.")
    try:
        yield strategy
    finally:
        del sys.modules[spec.name]
