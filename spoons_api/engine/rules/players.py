"""The rules for renaming a player, changing their flags, and leaving a table (rules T8, G2, G9, G10)."""

from ..declare.messages import Caller, Connections, Decision, Event
from ..declare.refusals import NotAllowed
from ..declare.units import HOST, OPERATOR, Viewer
from ..game import Game
from ..table.commands import RemovePlayer, RenamePlayer
from ..table.events import PlayerChanged, PlayerLeft, PlayerRenamed
from ..table.room import Data, same_json
from ..table.state import Person, Player, Table
from . import seats
from .guards import require_player


def is_own_seat(player: Player, viewer: Viewer) -> bool:
    return viewer == player.id or (viewer is HOST and player.is_opener)


def changed(
    player: Player,
    ready: bool | None = None,
    data: Data | None = None,
    sitting_out: bool | None = None,
    host: bool | None = None,
) -> list[PlayerChanged]:
    """Returns the event that makes these changes, or no event if nothing changes.

    Setting `ready` clears `sitting_out`, and setting `sitting_out` clears `ready`.
    """
    after = PlayerChanged(
        player.id,
        ready=player.ready and not sitting_out if ready is None else ready,
        data=player.data if data is None else data,
        sitting_out=player.sitting_out and not ready if sitting_out is None else sitting_out,
        host=player.host if host is None else host,
    )
    is_same = (after.ready, after.sitting_out, after.host) == (player.ready, player.sitting_out, player.host)
    return [] if is_same and same_json(after.data, player.data) else [after]


def require_operator_for_user(person: Person, caller: Caller, action: str) -> None:
    if person.user is not None and caller.viewer is not OPERATOR:
        raise NotAllowed(f"This player was seated by the operator, and only the operator's key can {action}.")


def renamed(table: Table, person: Person, caller: Caller, name: str | None) -> list[PlayerRenamed]:
    """Returns the event that renames someone, or no event if the name is unchanged. Refuses a forbidden rename."""
    if name is None or name == person.name:
        return []
    if table.match:
        raise NotAllowed("In a match, everyone keeps the name that they came with.")
    require_operator_for_user(person, caller, "rename them")
    seats.require_free_name((other for other in table.players.values() if other is not person), name)
    return [PlayerRenamed(person.id, name)]


def change(table: Table, game: Game, caller: Caller, connections: Connections, command: RenamePlayer) -> Decision:
    player = require_player(table, command.player)
    if player.left and (command.ready or command.sitting_out or command.host):
        raise NotAllowed("This player has left. Bring them back first, with `return`.")
    if command.host and (table.match or not player.has_token):
        raise NotAllowed("Only a person with a device can be a host, and a match has none.")
    changes = changed(player, command.ready, command.data, command.sitting_out, command.host)
    if changes and changes[0].sitting_out and not player.sitting_out:
        seats.require_room_to_sit_out(table)
    elif changes and player.sitting_out and not changes[0].sitting_out:
        seats.require_seats_kind(game, player.kind, table.options)
        seats.require_room_to_play(table, game, player)
    return Decision(list[Event]([*renamed(table, player, caller, command.name), *changes]))


def leave(table: Table, game: Game, caller: Caller, connections: Connections, command: RemovePlayer) -> Decision:
    """Removes a player from the table. During a game this is a forfeit, which `ending.review` then handles."""
    player = require_player(table, command.player)
    return Decision([] if player.left else [PlayerLeft(player.id, removed=not is_own_seat(player, caller.viewer))])
