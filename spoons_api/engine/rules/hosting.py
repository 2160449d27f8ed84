"""Taking over as host, and moving the host or a seat to another device (G5 to G7)."""

from hmac import compare_digest

from ..declare.messages import Caller, Connections, Decision, Grant, Transfer
from ..declare.refusals import HostOnly, HostPresent, NoSuchTransfer, NotAllowed
from ..declare.units import CODE_ALPHABET, HOST, HOST_SEAT, Moment, PlayerId
from ..game import Game
from ..table.chance import Chance
from ..table.commands import OfferTransfer, RedeemTransfer, ReplaceHostToken, ReplaceToken
from ..table.events import HostClaimed, HostTokenReplaced, TokenReplaced, TransferOffered, TransferRedeemed
from ..table.state import Player, Table
from .guards import require_player
from .seating import next_token_serial

TRANSFER_MS = 300_000
TRANSFER_CODE_LENGTH = 8


def claim(table: Table, caller: Caller, connections: Connections) -> Decision:
    wait_ms, player = table.room.host_claim_ms, table.player(caller.viewer)
    if table.match:
        raise NotAllowed("A match has no host. Its games start when its players are ready.")
    if wait_ms is None:
        raise NotAllowed("This table's host cannot be replaced: it has no `room.host_claim_ms`.")
    grant = Grant(HOST_SEAT, table.host_serial)
    # A new host counts as present before they have used the token, so that of two claims one wins.
    fresh = table.host_claim if table.host_claim and caller.arrived - table.host_claim.at < wait_ms else None
    if fresh and fresh.player == player.id:
        return Decision((), grant)
    if fresh or connections.host_offline_ms < wait_ms:
        raise HostPresent(f"The host has been here within the last {wait_ms} ms. Follow `presence`, and try then.")
    return Decision([HostClaimed(player.id, connections.host_offline_ms)], grant)


def replace_host_token(table: Table, game: Game, caller: Caller, command: ReplaceHostToken) -> Decision:
    serial = next_token_serial(caller, table.host_serial)
    return Decision([HostTokenReplaced(serial)], Grant(HOST_SEAT, serial))


def _require_movable(table: Table, player: Player, caller: Caller) -> None:
    if not player.has_token:
        raise NotAllowed("Only a person who joined from a device, and has not left, has a token.")
    if caller.viewer is HOST and table.ever_listed:
        raise NotAllowed("This table has been listed, so only a player can move their own seat, with `transfers`.")


def replace_token(table: Table, game: Game, caller: Caller, command: ReplaceToken) -> Decision:
    player = require_player(table, command.player)
    _require_movable(table, player, caller)
    serial = next_token_serial(caller, player.token_serial)
    return Decision([TokenReplaced(player.id, serial)], Grant(player.id, serial))


def offer_transfer(table: Table, game: Game, caller: Caller, command: OfferTransfer) -> Decision:
    seat = PlayerId(command.seat)
    if caller.viewer is not HOST and caller.viewer != seat:
        raise HostOnly("Only the host can move another's seat, or the host's.")
    if seat != HOST_SEAT:
        _require_movable(table, require_player(table, seat), caller)
    transfer = Transfer(seat, table.events_stored, Moment(caller.arrived + TRANSFER_MS), caller.viewer is HOST)
    return Decision([TransferOffered(transfer)], transfer)


def transfer_code(table: Table, transfer: Transfer) -> str:
    """Derived as tokens are, so it is stored nowhere and a sandbox's seed says nothing of it."""
    chance = Chance(table.token_secret, f"transfer {transfer.seat} {transfer.number} {transfer.expires_at}")
    return "".join(chance.choice(CODE_ALPHABET) for _ in range(TRANSFER_CODE_LENGTH))


def redeem_transfer(table: Table, game: Game, caller: Caller, command: RedeemTransfer) -> Decision:
    for transfer in table.transfers:
        is_meant = compare_digest(transfer_code(table, transfer).encode(), command.code.encode())
        if is_meant and caller.arrived < transfer.expires_at:
            return _redeem(table, caller, transfer)
    raise NoSuchTransfer("No transfer has this code. Each works once, for five minutes: ask for a new one.")


def _redeem(table: Table, caller: Caller, transfer: Transfer) -> Decision:
    redeemed = TransferRedeemed(transfer.number)
    if transfer.seat == HOST_SEAT:
        return Decision([redeemed], Grant(HOST_SEAT, table.host_serial))
    serial = next_token_serial(caller, table.players[transfer.seat].token_serial)
    return Decision([redeemed, TokenReplaced(transfer.seat, serial)], Grant(transfer.seat, serial))
