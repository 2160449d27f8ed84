"""Derives tokens, finds whose they are, and checks what each viewer may call.

Once the web layer has checked the operator's key, it passes the `OPERATOR` object in place of a token. That object is
compared by identity, so no text that a caller sends can be mistaken for it.
"""

import re
from hashlib import blake2b
from typing import assert_never

from ...engine.declare.messages import Access, Grant
from ...engine.declare.refusals import BadKey, BadToken, PlayersOnly
from ...engine.declare.units import HOST, HOST_SEAT, OPERATOR, Host, PlayerId, Viewer
from ...engine.rules.hosting import require_host, require_opener
from ...engine.table.state import Table

TOKEN_BYTES = 20
TOKEN_SHAPE = re.compile(f"[0-9a-f]{{{2 * TOKEN_BYTES}}}")


def needs_key() -> BadKey:
    return BadKey("`user` needs one of the operator's keys. Send `Authorization: Bearer KEY`.")


def require_access(access: Access, table: Table, viewer: Viewer, about_player: object = None) -> None:
    match access:
        case Access.ANYONE:
            pass
        case Access.KEY:
            if viewer is not OPERATOR:
                raise needs_key()
        case _ if viewer is None:
            raise BadToken("This needs a token. Send `Authorization: Bearer TOKEN`, or put it in `hello`.")
        case Access.PLAYER:
            if isinstance(viewer, Host):
                raise PlayersOnly("The host token and the key have no seat. Make moves with a player's token.")
        case Access.HOST:
            require_host(table, viewer)
        case Access.OPENER:
            require_opener(table, viewer)
        case Access.SELF:
            if viewer != about_player:
                require_host(table, viewer)
        case Access.TOKEN:
            pass
        case _:
            assert_never(access)


def holder(table: Table, viewer: PlayerId | Host) -> str:
    """Returns the name from which a viewer's token is derived, such as `PLAYER.SERIAL`. A new token has a new name."""
    if isinstance(viewer, Host):
        return granted_holder(Grant(HOST_SEAT, table.host_serial)) if viewer is HOST else viewer.value
    return granted_holder(Grant(viewer, table.players[viewer].token_serial))


def granted_holder(grant: Grant) -> str:
    is_first_host = grant.player == HOST_SEAT and not grant.token_serial
    return HOST.value if is_first_host else f"{grant.player}.{grant.token_serial}"


def holders(table: Table) -> dict[str, PlayerId | Host]:
    """Returns the player or host who owns each working token, keyed by the name that `holder` gives."""
    viewers: list[PlayerId | Host] = [] if table.match else [HOST]
    viewers += [player.id for player in table.players.values() if player.has_token]
    return {holder(table, viewer): viewer for viewer in viewers}


def token(table: Table, holder_name: str) -> str:
    """Derives a token from `holder`'s result. So tokens need no storing, and a retried join gets the same token."""
    return blake2b(holder_name.encode(), key=bytes.fromhex(table.token_secret), digest_size=TOKEN_BYTES).hexdigest()


class Tokens:
    """A cache of one table's working tokens, which is rebuilt when the table's players may have changed."""

    __slots__ = ("_left_with", "_revision", "_table", "known")

    def __init__(self) -> None:
        self.known: dict[str, PlayerId | Host] = {}
        """Maps each working token to its viewer, as of the last call of `of()`."""
        self._left_with: dict[str, PlayerId] | None = None
        self._table: Table | None = None
        self._revision = 0

    def of(self, table: Table) -> dict[str, PlayerId | Host]:
        if table is not self._table or table.revision != self._revision:
            self.known = {token(table, name): viewer for name, viewer in holders(table).items()}
            self._table, self._revision = table, table.revision
            self._left_with = None
        return self.known

    def viewer(self, table: Table, offered: str | None) -> Viewer:
        """Returns whose token this is, or None for a token that does not work."""
        return OPERATOR if offered is OPERATOR else self.of(table).get(offered or "")

    def leaver(self, table: Table, offered: str | None) -> PlayerId | None:
        """Returns the player who left the table while holding this token, if any."""
        if offered is None or offered in self.of(table) or not TOKEN_SHAPE.fullmatch(offered):
            return None
        if self._left_with is None:
            leavers = (one for one in table.people() if one.kind == "human" and one.left_with is not None)
            self._left_with = {token(table, granted_holder(Grant(one.id, one.left_with))): one.id for one in leavers}
        return self._left_with.get(offered)
