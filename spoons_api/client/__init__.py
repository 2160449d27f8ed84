"""A client for bots and scripts, over HTTP and long polling. It needs only the standard library.

`spoons_api.client.types` has a TypedDict for every view, move, event and answer.
"""

from .api import Api
from .errors import Refused, SpoonsError, Unreachable
from .table import Client, Strategy
from .types import Event as Event  # Left out of `__all__`, or `import *` would shadow `threading.Event`.
from .types import Move, StrategyView, View

__all__ = ["Api", "Client", "Move", "Refused", "SpoonsError", "Strategy", "StrategyView", "Unreachable", "View"]
