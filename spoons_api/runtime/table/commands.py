"""The one way in which a command reaches a table, whether it came by HTTP or in a frame."""

from msgspec import Struct

from ...engine.declare.fields import Fields
from ...engine.declare.messages import Answer, Caller
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Moment
from ...engine.table.commands import ReplaceHostToken
from ...schemas.commands import Parsed
from .live import Accepted, LiveTable
from .receipts import MIN_KEY_WITHOUT_TOKEN, NO_TOKEN, checked_key, write_receipt
from .tokens import require_access


class CommandRequest(Struct):
    """A command as it was sent. Nothing in it has been checked, since its meaning depends on the table's game."""

    name: str
    body: Fields | Refusal
    """Or why it could not be read, which is told only to a caller who has the table, the token and the right."""
    token: str | None
    key: object
    key_field: str
    """What the caller knows the idempotency key as."""
    in_path: Fields = {}


def carry_out(request: CommandRequest, live: LiveTable, arrived: Moment) -> Accepted:
    """Authorises, reads and executes. The order of its steps is the order of the contract's error codes."""
    viewer, body, state, commands = live.viewer(request.token), request.body, live.state, live.context.commands
    kind = commands.kind(state.table.game, request.name)
    require_access(kind.access({} if isinstance(body, Refusal) else body), viewer, request.in_path.get("player"))
    if isinstance(body, Refusal):
        raise body
    parsed = commands.read(state.table.game, kind, body, request.in_path)
    key = None if request.key is None else checked_key(request.key, request.key_field, request.token is not None)
    if key and kind.route.answer is Answer.NOTHING:
        key = None  # Such a command withdraws the token or the table, so there is nobody to replay it to.
    return live.execute(state, parsed, Caller(viewer, arrived), key)


def replace_host_token(request: CommandRequest, live: LiveTable, arrived: Moment) -> Accepted:
    """Its retry comes with the token that it stopped. So it gets a second receipt, which that token and its key open.

    The key must then be as hard to guess as a join's: the old token may have been replaced because it leaked.
    """
    if not isinstance(request.key, str) or len(request.key) < MIN_KEY_WITHOUT_TOKEN:
        return carry_out(request, live, arrived)
    live.viewer(None)  # Refuses if there is no table.
    state = live.state
    receipt = write_receipt(NO_TOKEN, f"{request.token} {request.key}", Parsed(ReplaceHostToken(), {}))
    if earlier := state.receipts.earlier(state.table, receipt):
        return Accepted(earlier.outcome, replayed=True)
    accepted = carry_out(request, live, arrived)
    receipt.outcome = accepted.outcome
    state.receipts.file(receipt)
    live.draft.receipts.append(receipt)
    return accepted
