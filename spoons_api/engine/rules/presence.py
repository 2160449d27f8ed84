"""What follows from people's being online or offline (G12 to G14). On a manual clock, nothing does."""

from ..declare.messages import Connections, Events
from ..declare.units import JOINING_MS, Moment
from ..game import Game
from ..table.events import ListingLeased, PlayerLeft
from ..table.state import Player, Table
from .seats import has_free_seat

GONE_MS = 60_000
"""How long someone in a match may be offline, without moving, before they have left it."""
LISTED_MS = 45_000
"""How long a table stays in the public list after anyone was last online at it."""
RENEW_LISTING_MS = 15_000


def is_online(table: Table, player: Player, connections: Connections) -> bool:
    return player.id in connections.online and not table.manual_clock


def has_just_arrived(table: Table, player: Player, now: Moment) -> bool:
    """Whether the log itself shows a player to be online. The node that seated them may not have told the others."""
    return now - player.arrived_at < JOINING_MS and not table.manual_clock


def is_offline(table: Table, player: Player, connections: Connections, now: Moment) -> bool:
    return player.id in connections.offline_ms and not (table.manual_clock or has_just_arrived(table, player, now))


def reconnect_ms(table: Table, connections: Connections, now: Moment) -> int:
    """How much longer it may be until it is known whether everyone in the next game is still there."""
    people = (one for one in table.entrants() if one.has_token and not has_just_arrived(table, one, now))
    return 0 if all(player.id in connections.online for player in people) else connections.reconnect_ms


def drop_ghosts(table: Table, connections: Connections, now: Moment) -> list[PlayerLeft]:
    """Removes from a match those who have gone offline. They leave together, so that none wins by going last."""

    def has_gone(player: Player) -> bool:
        if not (player.has_token and is_offline(table, player, connections, now)):
            return False
        return table.status == "lobby" or min(connections.offline_ms[player.id], now - player.moved_at) >= GONE_MS

    return [PlayerLeft(player.id) for player in table.players.values() if has_gone(player)] if table.match else []


def is_open_to_strangers(table: Table, game: Game) -> bool:
    """Whether the table belongs in the public list, if anyone is there."""
    room = table.room
    is_riggable = table.sandbox is not None or game.scorekeeping(table.options)
    return (
        room.listed and not (room.locked or room.private or table.closed or is_riggable) and has_free_seat(table, game)
    )


def lease_listing(table: Table, game: Game, connections: Connections, now: Moment) -> Events:
    """Keeps `listed_until` ahead while people are there. As a lease, it runs out by itself if this node dies."""
    if table.opened_by_key or not is_open_to_strangers(table, game):
        return
    unseen_ms = 0 if connections.online else min(connections.offline_ms.values(), default=LISTED_MS)
    until, current = Moment(now - unseen_ms + LISTED_MS), table.listed_until
    if connections.online:
        if current is None or until - current > RENEW_LISTING_MS:
            yield ListingLeased(until)
    elif current is not None and current <= now:
        yield ListingLeased(None)
    elif current is not None and 1000 < until - current <= RENEW_LISTING_MS + 1000:
        yield ListingLeased(until)  # The last person has just gone, so the exact end is known.
