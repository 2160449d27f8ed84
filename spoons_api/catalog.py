"""The one place that lists the games. The first is the default."""

from typing import NamedTuple

from .bots import spit as spit_bot
from .bots import spoons as spoons_bot
from .bots.players import Bot, ComputerPlayers, Senses
from .engine.game import AnyGame
from .engine.spit import Spit
from .engine.spoons import Spoons
from .schemas import spit as spit_wire
from .schemas import spoons as spoons_wire
from .schemas.declarations import GameWire


class Listing(NamedTuple):
    rules: AnyGame
    bot: Bot
    senses: Senses
    wire: GameWire


CATALOG = (
    Listing(Spoons(), spoons_bot.play, spoons_bot.SENSES, spoons_wire.WIRE),
    Listing(Spit(), spit_bot.play, spit_bot.SENSES, spit_wire.WIRE),
)

GAMES = {listing.rules.name: listing.rules for listing in CATALOG}
WIRES = {listing.rules.name: listing.wire for listing in CATALOG}
SENSES = {listing.rules.name: listing.senses for listing in CATALOG}
COMPUTERS = ComputerPlayers({listing.rules.name: listing.bot for listing in CATALOG})
