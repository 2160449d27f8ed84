"""Mistakes that the type checker must catch. Each line that ends in `# slip` has one, and no other line does."""

from spoons_api.engine.declare import refusals
from spoons_api.engine.declare.messages import Access, Route
from spoons_api.engine.declare.units import PlayerId
from spoons_api.engine.table.cards import Card
from spoons_api.engine.table.state import Race
from spoons_api.games.spoons.events import CardPassed, Ended
from spoons_api.games.spoons.moves import Pass
from spoons_api.games.spoons.options import HouseRules
from spoons_api.games.spoons.state import SpoonsTable


def slips(table: SpoonsTable, move: Pass, race: Race, passed: CardPassed, ended: Ended, player: PlayerId) -> None:
    print(table.current.dealer, table.status == "playing", move.card, race.started_at, ended.reported, passed.waiting)
    print(table.current.daeler)  # slip
    print(table.status == "plyaing")  # slip
    print(move.crad)  # slip
    print(race.strated_at)  # slip
    print(ended.reproted)  # slip
    print(passed.wiating)  # slip

    CardPassed(player=player, to=None, waiting=1, card=Card("AS"))
    CardPassed(player=player, to=None, wiating=1, card=Card("AS"))  # slip
    CardPassed(player=Card("AS"), to=None, waiting=1, card=player)  # slip

    print(table.options.pickup == "manual", HouseRules(pickup="manual"))
    print(table.options.pickup == "manaul")  # slip
    HouseRules(pickup="manaul")  # slip

    print(refusals.NotAllowed("No."), Route("x", Access.HOST, "POST", "/x", "x"))
    refusals.NotAlowed("No.")  # slip
    Route("x", Access.HOTS, "POST", "/x", "x")  # slip
    Route("x", "hots", "POST", "/x", "x")  # slip
    table.moment(table.time)  # slip
