"""Tokens, whose they are, and what each viewer may call."""

from hashlib import blake2b
from typing import assert_never

from ...engine.declare.messages import Access, Grant
from ...engine.declare.refusals import BadToken, HostOnly, PlayersOnly
from ...engine.declare.units import HOST, HOST_SEAT, Host, PlayerId, Viewer
from ...engine.table.state import Table


def require_access(access: Access, viewer: Viewer, about_player: object = None) -> None:
    match access:
        case Access.ANYONE:
            pass
        case _ if viewer is None:
            raise BadToken("This needs a token. Send `Authorization: Bearer TOKEN`, or put it in `hello`.")
        case Access.PLAYER:
            if viewer is HOST:
                raise PlayersOnly("The host token has no seat. Make moves with a player's token.")
        case Access.HOST:
            if viewer is not HOST:
                raise HostOnly("Only the host can do this. Use the host token.")
        case Access.SELF:
            if viewer is not HOST and viewer != about_player:
                raise HostOnly("Only that player or the host can do this.")
        case Access.TOKEN:
            pass
        case _:
            assert_never(access)


def holder(table: Table, viewer: PlayerId | Host) -> str:
    """Names one token of a viewer's: a player who gets a new token is a new holder."""
    if viewer is HOST:
        return granted_holder(Grant(HOST_SEAT, table.host_serial))
    return granted_holder(Grant(viewer, table.players[viewer].token_serial))


def granted_holder(grant: Grant) -> str:
    is_first_host = grant.player == HOST_SEAT and not grant.token_serial
    return HOST.value if is_first_host else f"{grant.player}.{grant.token_serial}"


def holders(table: Table) -> dict[str, PlayerId | Host]:
    """Each holder whose token works, and who they are."""
    viewers: list[PlayerId | Host] = [] if table.match else [HOST]
    viewers += [player.id for player in table.players.values() if player.has_token]
    return {holder(table, viewer): viewer for viewer in viewers}


def token(table: Table, holder_name: str) -> str:
    """Tokens are derived, not stored, so that a replayed join can answer with the same one."""
    return blake2b(holder_name.encode(), key=bytes.fromhex(table.token_secret), digest_size=20).hexdigest()


class Tokens:
    """One table's working tokens, worked out again only when its players may have changed."""

    __slots__ = ("_revision", "_table", "known")

    def __init__(self) -> None:
        self.known: dict[str, PlayerId | Host] = {}
        """As of the last look at the table."""
        self._table: Table | None = None
        self._revision = 0

    def of(self, table: Table) -> dict[str, PlayerId | Host]:
        if table is not self._table or table.revision != self._revision:
            self.known = {token(table, name): viewer for name, viewer in holders(table).items()}
            self._table, self._revision = table, table.revision
        return self.known
