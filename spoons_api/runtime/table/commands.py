"""Authorises, parses and executes a command at a table, whether it came by HTTP or by WebSocket."""

from collections.abc import Mapping

from msgspec import Struct

from ...engine.declare.fields import Fields
from ...engine.declare.messages import Access, Caller, Command, Grant
from ...engine.declare.refusals import BadToken, NotAllowed, Refusal
from ...engine.declare.units import Moment
from ...engine.table.commands import AddPlayer, RedeemTransfer, SetWinner
from ...engine.table.state import GameSummary
from .live import LiveTable
from .receipts import MIN_KEY_WITHOUT_TOKEN, NO_TOKEN, Accepted, checked_key, digest, new_receipt
from .tokens import granted_holder, holders, needs_key, require_access


class GameUnread(NotAllowed):
    """Raised when a command needs a past game's summary from the log.

    Deciding a command must not wait for the store, so `Node.command` reads the entry at `position` and tries again.
    """

    def __init__(self, position: int) -> None:
        super().__init__("That game must be read from the log first.")
        self.position = position


class CommandRequest(Struct):
    """A command as it was sent. It is still unchecked, because its meaning depends on the table's game."""

    name: str
    body: Fields | Refusal
    """The parsed body, or the refusal of a malformed one. That refusal is raised only after authorisation."""
    token: str | None
    key: object
    key_field: str
    """The name of the header or field that carried the idempotency key, for error messages."""
    in_path: Fields = {}
    summaries: dict[int, Mapping[int, GameSummary]] = {}
    """Past games' summaries, read after a `GameUnread`, by log position and then by game number."""

    @property
    def fields(self) -> Fields:
        return {} if isinstance(self.body, Refusal) else self.body

    @property
    def last_key(self) -> str:
        """A second idempotency key, for a command that revokes its own token, such as leaving the table.

        A retry of that command has no valid token, so the receipt is also filed under `NO_TOKEN` with this key.
        """
        return f"{self.token} {self.key}"


def carry_out(request: CommandRequest, live: LiveTable, arrived: Moment) -> Accepted:
    """Authorises, parses and executes a command. The checks come in the documented order of the error codes."""
    if request.key is not None and (retry := _retry_with_stopped_token(request, live)):
        return retry
    caller, state = _caller(request, live, arrived), live.state
    kind = live.context.commands.kind(state.table.game, request.name)
    require_access(kind.access(request.fields), state.table, caller.viewer, request.in_path.get("player"))
    command = _read(request, live, kind)
    key = None if request.key is None else checked_key(request.key, request.key_field, request.token is not None)
    past_game = _past_game(request, live, command.game_number) if isinstance(command, SetWinner) else None
    accepted = live.execute(command, caller, None if caller.returning else key, request.token, past_game)
    if key and not accepted.replayed and _has_stopped_token(request, live):
        # The old token may have leaked, so a retry gets the new token only if its key is hard to guess.
        is_safe = caller.returning or len(key) >= MIN_KEY_WITHOUT_TOKEN or not isinstance(accepted.outcome, Grant)
        if is_safe:
            live.file(new_receipt(NO_TOKEN, request.last_key, command), accepted.outcome)
    return accepted


def _caller(request: CommandRequest, live: LiveTable, arrived: Moment) -> Caller:
    try:
        return Caller(live.viewer(request.token, is_redeeming=request.name == RedeemTransfer.route.name), arrived)
    except BadToken:
        if request.name != AddPlayer.route.name:
            raise
        if AddPlayer.access(request.fields) is Access.KEY:
            raise needs_key() from None
        if leaver := live.tokens.leaver(live.table, request.token):
            return Caller(None, arrived, returning=leaver)
        raise


def _read(request: CommandRequest, live: LiveTable, kind: type[Command]) -> Command:
    if isinstance(request.body, Refusal):
        raise request.body
    return live.context.commands.read(live.table.game, kind, request.body, request.in_path)


def _past_game(request: CommandRequest, live: LiveTable, number: int) -> GameSummary | None:
    """Returns a past game's summary from the log, or None if the game is in memory or has not been played."""
    if number in live.table.past_games or not 1 <= number < live.table.game_number:
        return None
    position = live.state.games[number - 1].recorded_in
    if position not in request.summaries:
        raise GameUnread(position)
    return request.summaries[position][number]


def _has_stopped_token(request: CommandRequest, live: LiveTable) -> bool:
    state = live.replica.state
    if state is None or request.token is None:
        return False
    return state.table.closed or live.tokens.viewer(state.table, request.token) is None


def _retry_with_stopped_token(request: CommandRequest, live: LiveTable) -> Accepted | None:
    """Returns the original outcome if this request retries a command that revoked its own token."""
    if not _has_stopped_token(request, live):
        return None
    table, receipts = live.table, live.state.receipts
    if not receipts.find(NO_TOKEN, digest(request.last_key.encode())):
        return None
    try:
        command = _read(request, live, live.context.commands.kind(table.game, request.name))
        earlier = receipts.earlier(new_receipt(NO_TOKEN, request.last_key, command))
    except Refusal:
        return None  # This is a different command, so it is refused for its revoked token.
    outcome = earlier.outcome if earlier else None
    if isinstance(outcome, Grant) and (live.gone or granted_holder(outcome) not in holders(table)):
        return None
    return Accepted(command, outcome, replayed=True)
