"""Applies the events about people: joining and leaving, tokens, hosts and transfers."""

from ..declare.fields import by_message
from ..declare.units import PlayerId
from ..table import events
from ..table.state import HostClaim, Person, Player, Table

TRANSFERS_PER_SEAT = 3
PEOPLE_REMEMBERED = 1000
"""The most former players that a table remembers. Those who never played are forgotten first."""


def _player_joined(table: Table, event: events.PlayerJoined) -> None:
    before = table.former.pop(event.player, None)
    table.players_joined += before is None
    person = before or Person(event.player, event.name, event.kind)
    player = table.players[event.player] = person.lasting_fields_as(Player)
    player.name, player.level, player.user, player.is_opener = event.name, event.level, event.user, event.is_opener
    player.program, player.data, player.sitting_out = event.program, event.data or {}, event.sitting_out
    player.benched = player.out = event.benched
    issue_token(table, player, event.token_serial, event.awaits_code)


def issue_token(table: Table, player: Player, serial: int, awaits_code: bool = False) -> None:
    player.token_serial = serial
    if not awaits_code:
        player.left_with, player.arrived_at = None, table.time
    _withdraw_transfers(table, player.id)


def _player_renamed(table: Table, event: events.PlayerRenamed) -> None:
    table.players[event.player].name = event.name


def _player_changed(table: Table, event: events.PlayerChanged) -> None:
    player = table.players[event.player]
    player.ready, player.data, player.sitting_out = event.ready, event.data, event.sitting_out
    _set_host(table, player, event.host)


def _set_host(table: Table, player: Player, is_host: bool) -> None:
    player.host = is_host
    if not is_host:
        table.transfers = [one for one in table.transfers if not (one.by_host and one.by == player.id)]


def _player_left(table: Table, event: events.PlayerLeft) -> None:
    player = table.players[event.player]
    if table.game_on and not (player.out or player.forfeit):
        player.forfeit, player.removed, player.blind, player.computer_since = True, event.removed, True, table.clock
        player.forfeit_in_round = table.rounds_dealt if table.round_in_play else 0
    if player.left_with is None:
        player.left_with = player.token_serial
    player.left, player.away, player.ready, player.sitting_out = True, False, False, False
    _set_host(table, player, False)
    _withdraw_transfers(table, player.id)
    if table.status == "lobby" or player.benched:
        remember(table, table.players.pop(player.id))


def remember(table: Table, player: Player) -> None:
    """Adds a departed player to `table.former`, so that they can come back with the same id."""
    table.former[player.id] = player.lasting_fields_as(Person)
    if len(table.former) > PEOPLE_REMEMBERED:
        forgotten = min(table.former.values(), key=lambda person: person.has_played).id
        del table.former[forgotten]
        table.private_seq.pop(forgotten, None)


def _player_away(table: Table, event: events.PlayerAway) -> None:
    player = table.players[event.player]
    player.away, player.computer_since = True, table.clock


def _player_back(table: Table, event: events.PlayerBack) -> None:
    player = table.players[event.player]
    player.away, player.owing_since, player.moved_at = False, None, table.time


def _player_out(table: Table, event: events.PlayerOut) -> None:
    player = table.players[event.player]
    player.out, player.away = True, False


def _token_replaced(table: Table, event: events.TokenReplaced) -> None:
    player = table.players[event.player]
    player.blind |= event.blind
    issue_token(table, player, event.token_serial)


def _host_claimed(table: Table, event: events.HostClaimed) -> None:
    table.host_claim = HostClaim(event.player, event.at)
    table.players[event.player].host = True


def _host_token_replaced(table: Table, event: events.HostTokenReplaced) -> None:
    table.host_serial, table.host_claim = event.token_serial, None
    table.transfers = [one for one in table.transfers if not one.by_host]
    for player in table.players.values():
        player.host = False


def _transfer_offered(table: Table, event: events.TransferOffered) -> None:
    seat = event.transfer.seat
    latest = [*(one for one in table.transfers if one.seat == seat), event.transfer][-TRANSFERS_PER_SEAT:]
    table.transfers = [one for one in table.transfers if one.seat != seat and one.expires_at > event.at] + latest


def _transfer_redeemed(table: Table, event: events.TransferRedeemed) -> None:
    table.transfers = [one for one in table.transfers if one.number != event.number]


def _withdraw_transfers(table: Table, seat: PlayerId) -> None:
    table.transfers = [one for one in table.transfers if one.seat != seat]


EVOLVERS = by_message(
    _player_joined,
    _player_renamed,
    _player_changed,
    _player_left,
    _player_away,
    _player_back,
    _player_out,
    _token_replaced,
    _host_claimed,
    _host_token_replaced,
    _transfer_offered,
    _transfer_redeemed,
)
