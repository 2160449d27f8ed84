"""Talk at the table (G4)."""

from ..declare.messages import Caller, Decision
from ..declare.refusals import NotAllowed, invalid
from ..game import Game
from ..table.commands import Say
from ..table.events import Said
from ..table.names import is_one_emoji
from ..table.state import Table


def say(table: Table, game: Game, caller: Caller, command: Say) -> Decision:
    if table.room.chat == "off":
        raise NotAllowed("This table has no chat. The host turns it on with `room.chat`.")
    if table.room.chat == "emoji" and not is_one_emoji(command.text):
        raise invalid("text", "Must be one emoji, since this table has `chat: emoji`.")
    return Decision([Said(table.player(caller.viewer).id, command.text)])
