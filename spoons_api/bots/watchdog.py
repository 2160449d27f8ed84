"""Stops a strategy that never returns."""

import signal
import sys
import threading
from types import FrameType

from ..client import Move, Strategy, StrategyView
from .strategies import TooSlow

THINKING_SECONDS = 10.0


def watched(strategy: Strategy, seconds: float = THINKING_SECONDS) -> Strategy:
    """Wraps a strategy with a time limit. TooSlow is raised inside it, so the traceback shows where it was stuck."""
    if sys.platform == "win32":  # Windows has no SIGALRM with which to interrupt a call.
        return strategy
    if threading.current_thread() is not threading.main_thread():
        return strategy

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not _in_debugger(frame):
            raise TooSlow(f"no answer within {seconds:g} s")

    def timed(view: StrategyView) -> Move | None:
        previous = signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        try:
            return strategy(view)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)

    return timed


def _in_debugger(frame: FrameType | None) -> bool:
    """Whether the strategy is stopped in the debugger, where its author may take as long as they like."""
    while frame and frame.f_globals.get("__name__") != "bdb":
        frame = frame.f_back
    return frame is not None
