"""The rule for chat messages (rule G4)."""

from ..declare.messages import Caller, Connections, Decision
from ..declare.refusals import NotAllowed, invalid
from ..declare.units import Host
from ..game import Game
from ..table.commands import Say
from ..table.events import Said
from ..table.names import is_one_emoji
from ..table.state import Table


def say(table: Table, game: Game, caller: Caller, connections: Connections, command: Say) -> Decision:
    if table.room.chat == "off":
        raise NotAllowed("This table has no chat. The host turns it on with `room.chat`.")
    said = Said(table.player(caller.viewer).id, command.text)
    if not is_one_emoji(command.text):
        if table.room.chat == "emoji":
            raise invalid("text", "Must be one emoji, since this table has `chat: emoji`.")
        said.only = [*(player.id for player in table.players.values() if player.has_token), *map(str, Host)]
    return Decision([said])
