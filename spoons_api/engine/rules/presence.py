"""The rules that depend on who is online (rules G12 to G14). None of them applies at a table with a manual clock."""

from ..declare.messages import Connections, Events
from ..declare.units import JOINING_MS, Moment
from ..game import Game
from ..table.events import ListingLeased, PlayerLeft
from ..table.state import Player, Table
from .seats import has_free_seat

GONE_MS = 60_000
"""How long a player in a match may be offline, without making a move, before they are removed."""
LISTED_MS = 45_000
"""How long a table stays in the public list after anyone was last online at it."""
RENEW_LISTING_MS = 15_000


def is_online(table: Table, player: Player, connections: Connections) -> bool:
    return player.id in connections.online and not table.manual_clock


def has_just_arrived(table: Table, player: Player, now: Moment) -> bool:
    """Whether a player joined recently enough to count as online.

    This node may not have heard of their connection yet.
    """
    return now - player.arrived_at < JOINING_MS and not table.manual_clock


def is_offline(table: Table, player: Player, connections: Connections, now: Moment) -> bool:
    return player.id in connections.offline_ms and not (table.manual_clock or has_just_arrived(table, player, now))


def reconnect_ms(table: Table, connections: Connections, now: Moment) -> int:
    """Returns how many ms to delay a game's start so that its players can reconnect after an outage. 0 if all have."""
    people = (one for one in table.entrants() if one.has_token and not has_just_arrived(table, one, now))
    return 0 if all(player.id in connections.online for player in people) else connections.reconnect_ms


def drop_ghosts(table: Table, connections: Connections, now: Moment) -> list[PlayerLeft]:
    """Removes a match's offline players. They all leave at once, so that none wins by being the last one left."""

    def has_gone(player: Player) -> bool:
        if not (player.has_token and is_offline(table, player, connections, now)):
            return False
        return table.status == "lobby" or min(connections.offline_ms[player.id], now - player.moved_at) >= GONE_MS

    return [PlayerLeft(player.id) for player in table.players.values() if has_gone(player)] if table.match else []


def is_open_to_strangers(table: Table, game: Game) -> bool:
    """Whether the table belongs in the public list, provided that someone is online at it."""
    room = table.room
    is_riggable = table.sandbox is not None or game.scorekeeping(table.options)
    return (
        room.listed and not (room.locked or room.private or table.closed or is_riggable) and has_free_seat(table, game)
    )


def lease_listing(table: Table, game: Game, connections: Connections, now: Moment) -> Events:
    """Renews the table's place in the public list while someone is online.

    The listing is a lease, so it expires by itself if this node dies.
    """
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
        yield ListingLeased(until)  # Everyone has just gone offline, so set the exact expiry.
