"""The games that the service is started with."""

from ..engine.registry import by_name
from .spit import Spit
from .spoons import Spoons

GAMES = by_name(Spoons(), Spit())
