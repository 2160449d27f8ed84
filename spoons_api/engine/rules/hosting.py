"""The rules for becoming a host, and for moving the host's role or a seat to another device (rules G5 to G7, G11).

A host is never handed a player's token. If a host asks for a seat's transfer code, the code works only while that
seat's player is offline, and the device that redeems it sees no card of the round in play. So no host can learn a hand
that someone else was dealt.
"""

from hmac import compare_digest
from itertools import chain

from ..declare.messages import Caller, Connections, Decision, Grant, Transfer
from ..declare.refusals import (
    HostOnly,
    HostPresent,
    NoSuchPlayer,
    NoSuchTransfer,
    NotAllowed,
    OpenerOnly,
    PlayerPresent,
)
from ..declare.units import CODE_ALPHABET, HOST_SEAT, Host, Moment, PlayerId, Viewer
from ..game import Game
from ..table.chance import Chance
from ..table.commands import ClaimHost, OfferTransfer, RedeemTransfer, ReplaceHostToken, ReturnPlayer
from ..table.events import (
    HostClaimed,
    HostMoved,
    HostTokenReplaced,
    PlayerAway,
    TokenReplaced,
    TransferOffered,
    TransferRedeemed,
)
from ..table.state import Player, Table
from . import presence, seating, seats
from .guards import require_player
from .players import require_operator_for_user

TRANSFER_MS = 300_000
TRANSFER_CODE_LENGTH = 8


def require_host(table: Table, viewer: Viewer) -> None:
    if not table.is_host(viewer):
        raise HostOnly("Only a host can do this. Use the host token.")


def require_opener(table: Table, viewer: Viewer) -> None:
    require_host(table, viewer)
    if not isinstance(viewer, Host):
        raise OpenerOnly("Only whoever opened the table can do this, with its host token.")


def _require_hosted(table: Table) -> None:
    if table.match:
        raise NotAllowed("A match has no host. Its games start when its players are ready.")


def claim(table: Table, game: Game, caller: Caller, connections: Connections, command: ClaimHost) -> Decision:
    _require_hosted(table)
    wait_ms, player = table.room.host_claim_ms, table.player(caller.viewer)
    own_token = Grant(player.id, player.token_serial)
    if player.host:
        return Decision((), own_token)
    if wait_ms is None:
        raise NotAllowed("This table's host cannot be replaced: it has no `room.host_claim_ms`.")
    hosts = [HOST_SEAT, *(one.id for one in table.players.values() if one.host)]
    offline_ms = min(connections.offline_ms.get(host, 0) for host in hosts)
    # Refuse a claim that closely follows another, since this node may not know yet that the first claimer is online.
    latest = None if table.manual_clock else table.host_claim
    if offline_ms < wait_ms or (latest and latest.player in hosts and caller.arrived - latest.at < wait_ms):
        raise HostPresent(f"A host has been here within the last {wait_ms} ms. Follow `presence`, and try then.")
    return Decision([HostClaimed(player.id, offline_ms)], own_token)


def replace_host_token(
    table: Table, game: Game, caller: Caller, connections: Connections, command: ReplaceHostToken
) -> Decision:
    _require_hosted(table)
    serial = seating.next_token_serial(caller, table.host_serial)
    return Decision([HostTokenReplaced(serial)], Grant(HOST_SEAT, serial))


def _require_offline(table: Table, player: Player, connections: Connections, now: Moment) -> None:
    """Refuses if the player is online.

    A player who left and was seated again by a host counts as offline until a device redeems their transfer code.
    """
    is_offline = player.id in connections.offline_ms and not presence.has_just_arrived(table, player, now)
    if player.left_with is None and not is_offline:
        raise PlayerPresent(
            "This player is online, or was a moment ago. They can move their own seat with `transfers`."
        )


def _new_transfer(table: Table, caller: Caller, seat: PlayerId) -> Transfer:
    expires_at = Moment(caller.arrived + TRANSFER_MS)
    return Transfer(seat, table.events_stored, expires_at, by_host=caller.viewer != seat, by=str(caller.viewer))


def offer_transfer(
    table: Table, game: Game, caller: Caller, connections: Connections, command: OfferTransfer
) -> Decision:
    transfer = _new_transfer(table, caller, PlayerId(command.seat))
    if transfer.seat == HOST_SEAT:
        require_opener(table, caller.viewer)
        _require_hosted(table)
        transfer = transfer._replace(by_host=True)
    else:
        if transfer.by_host:
            require_host(table, caller.viewer)
        player = require_player(table, transfer.seat)
        if not player.has_token:
            raise NotAllowed("Only a person who joined from a device, and has not left, has a seat to move.")
        require_operator_for_user(player, caller, "move their seat")
        if transfer.by_host:
            _require_offline(table, player, connections, caller.arrived)
    return Decision([TransferOffered(transfer)], transfer)


def return_player(
    table: Table, game: Game, caller: Caller, connections: Connections, command: ReturnPlayer
) -> Decision:
    """Brings back a player who left, with a transfer code for their device. A repeated call only gives a new code."""
    person = table.person(command.player)
    if person is None:
        raise NoSuchPlayer("No such player has been at this table. The view's `you.departed` lists those who left.")
    if table.game_on and not game.scorekeeping(table.options):
        raise NotAllowed("Leaving a game is a forfeit. Bring them back once it is over.")
    require_operator_for_user(person, caller, "bring them back")
    if isinstance(person, Player) and not person.left:
        if person.has_token:
            _require_offline(table, person, connections, caller.arrived)
        arrival = Decision()
    else:
        seats.require_seats_kind(game, person.kind, table.options)
        arrival = seating.readmit(table, game, caller, person, seating.Comeback(by_code=True))
    if person.kind != "human":
        return Decision(arrival.events, Grant(person.id, None))
    transfer = _new_transfer(table, caller, person.id)
    return Decision(chain(arrival.events, [TransferOffered(transfer)]), transfer)


def transfer_code(table: Table, transfer: Transfer) -> str:
    """Derives a transfer's code from `token_secret`. So no code is stored, and a sandbox's seed reveals none."""
    chance = Chance(table.token_secret, f"transfer {transfer.seat} {transfer.number} {transfer.expires_at}")
    return "".join(chance.choice(CODE_ALPHABET) for _ in range(TRANSFER_CODE_LENGTH))


def redeem_transfer(
    table: Table, game: Game, caller: Caller, connections: Connections, command: RedeemTransfer
) -> Decision:
    for transfer in table.transfers:
        is_meant = compare_digest(transfer_code(table, transfer).encode(), command.code.encode())
        if is_meant and caller.arrived < transfer.expires_at:
            return _redeem(table, game, caller, connections, transfer)
    raise NoSuchTransfer("No transfer has this code. Each works once, for five minutes: ask for a new one.")


def _redeem(table: Table, game: Game, caller: Caller, connections: Connections, transfer: Transfer) -> Decision:
    redeemed = TransferRedeemed(transfer.number)
    if transfer.seat == HOST_SEAT:
        return Decision([redeemed, HostMoved()], Grant(HOST_SEAT, table.host_serial))
    player = table.players[transfer.seat]
    if transfer.by_host:
        _require_offline(table, player, connections, caller.arrived)
    serial = seating.next_token_serial(caller, player.token_serial)
    blind = transfer.by_host and table.round_in_play and bool(game.cards(table).get(player.id))
    events = [redeemed, TokenReplaced(player.id, serial, blind)]
    if blind and not (player.has_computer or game.scorekeeping(table.options)):
        events.append(PlayerAway(player.id))
    return Decision(events, Grant(player.id, serial))
