"""Talk at the table (G4)."""

from .commands import Say
from .events import Said
from .game import Game
from .messages import Caller, Decision
from .names import is_one_emoji
from .refusals import NotAllowed, invalid
from .table import Table


def say(table: Table, game: Game, caller: Caller, command: Say) -> Decision:
    if table.room.chat == "off":
        raise NotAllowed("This table has no chat. The host turns it on with `room.chat`.")
    if table.room.chat == "emoji" and not is_one_emoji(command.text):
        raise invalid("text", "Must be one emoji, since this table has `chat: emoji`.")
    return Decision([Said(table.player(caller.viewer).id, command.text)])
