"""The one way in which a command reaches a table, whether it came by HTTP or in a frame."""

from dataclasses import dataclass, field

from ..engine.declarations import Fields
from ..engine.messages import Answer, Caller
from ..engine.refusals import Refusal
from ..engine.units import Moment
from .access import require_access
from .live import Accepted, LiveTable
from .receipts import checked_key


@dataclass(slots=True)
class CommandRequest:
    """A command as it was sent. Nothing in it has been checked, since its meaning depends on the table's game."""

    name: str
    body: Fields | Refusal
    """Or why it could not be read, which is told only to a caller who has the table, the token and the right."""
    token: str | None
    key: object
    key_field: str
    """What the caller knows the idempotency key as."""
    in_path: Fields = field(default_factory=dict)


def carry_out(request: CommandRequest, live: LiveTable, arrived: Moment) -> Accepted:
    """Authorises, reads and executes. The order of its steps is the order of the contract's error codes."""
    viewer, body = live.viewer(request.token), request.body
    game, commands = live.table.game, live.context.commands
    kind = commands.kind(game, request.name)
    require_access(kind.access({} if isinstance(body, Refusal) else body), viewer, request.in_path.get("player"))
    if isinstance(body, Refusal):
        raise body
    parsed = commands.read(game, kind, body, request.in_path)
    key = checked_key(request.key, request.key_field, has_token=request.token is not None)
    # A command with no answer withdraws the token or the table, so there is nobody to replay it to.
    return live.execute(parsed, Caller(viewer, arrived), None if kind.route.answer is Answer.NOTHING else key)
