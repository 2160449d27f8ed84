"""The rules for joining a table, and for rejoining it under the same player id (rules T1, G1, G11)."""

from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from ..declare.messages import Caller, Connections, Decision, Event, Events, Grant
from ..declare.refusals import AlreadyStarted, NotAllowed, TableFull, invalid
from ..declare.units import HOST, OPERATOR, Level, PlayerId, PlayerKind
from ..game import Game
from ..table.commands import AddPlayer
from ..table.events import PlayerJoined, PlayerReturned, Rematch, TokenReplaced
from ..table.names import graphemes, same_name
from ..table.room import Data
from ..table.state import Person, Player, Table
from . import players, seats


class Comeback(NamedTuple):
    """The terms on which someone is seated again. A `name` or `data` of None leaves the old one as it is."""

    name: str | None = None
    data: Data | None = None
    sitting_out: bool = False
    by_code: bool = False
    """True if a host is bringing the person back, so that their device gets its token from a transfer code."""


def next_token_serial(caller: Caller, previous: int = -1) -> int:
    """Returns the serial number for a new token: the request's arrival time, or `previous + 1` if that is greater.

    A counter would be unsafe: if the store lost a join, its token would work for the next player given the same id.
    """
    return max(caller.arrived, previous + 1)


def _next_id(table: Table) -> PlayerId:
    return PlayerId(f"p{table.players_joined + 1}")


def _grant(player: PlayerId, kind: PlayerKind, serial: int) -> Grant:
    return Grant(player, serial if kind == "human" else None)


def computer(table: Table, game: Game, level: Level) -> PlayerJoined:
    return game.welcome(table, PlayerJoined(_next_id(table), _computer_name(table), "bot", level, 0))


def _computer_name(table: Table) -> str:
    return next(name for n in count(1) if not seats.is_name_taken(table.players.values(), name := f"Bot {n}"))


def _kind(command: AddPlayer) -> PlayerKind:
    return "bot" if command.bot else "guest" if command.guest else "human"


def known_user(table: Table, user: str | None) -> Person | None:
    return next((person for person in table.people() if person.user == user), None) if user else None


def _known_person(table: Table, caller: Caller, command: AddPlayer) -> Person | None:
    """Returns the joiner's earlier record at this table, if any, found by `user`, old token or guest's name."""
    if command.guest and command.name:
        guests = (person for person in reversed(table.departed()) if person.kind == "guest")
        return next((guest for guest in guests if same_name(guest.name, command.name)), None)
    return table.person(caller.returning) if caller.returning else known_user(table, command.user)


def join(table: Table, game: Game, caller: Caller, connections: Connections, command: AddPlayer) -> Decision:
    known, kind = _known_person(table, caller, command), _kind(command)
    if not (known or command.name or command.bot):
        raise invalid("name", "Missing data for required field.")
    if table.match and not (known and caller.viewer is OPERATOR):
        raise NotAllowed("A match cannot be joined by its room code. Ask for a seat with `POST /v1/matches`.")
    if not command.sitting_out:
        seats.require_seats_kind(game, kind, table.options)
    if kind == "human" and caller.viewer is not OPERATOR:
        seats.require_unlocked(table)
    if known:
        if command.guest:  # A returning guest is recognised by name, so that exact name must be free.
            seats.require_free_name((other for other in table.players.values() if other is not known), known.name)
        name = None if table.match or command.guest else command.name
        return readmit(table, game, caller, known, Comeback(name, command.data, command.sitting_out))
    # With `auto_start` a table does not wait in the lobby between games, so joining after a game triggers a rematch.
    to_lobby = table.status == "finished" and table.room.auto_start and kind == "human" and not command.sitting_out
    _require_room_for_one(table, game, command.sitting_out, to_lobby)
    if not (command.sitting_out or to_lobby or seats.is_seating(table, game)):
        raise AlreadyStarted("The game has started. Join with `sitting_out`, or watch without a token.")
    if command.name:
        seats.require_free_name((one for one in table.players.values() if not (to_lobby and one.left)), command.name)
    return admit(table, game, caller, command, to_lobby)


def _require_room_for_one(table: Table, game: Game, sitting_out: bool, to_lobby: bool = False) -> None:
    if sitting_out:
        seats.require_room_to_sit_out(table)
    else:
        seats.require_room(table, game, seats.seats_taken(table) + 1)
    if len(table.players) >= seats.MOST_IN_ONE_GAME and not to_lobby:
        raise TableFull(f"{seats.MOST_IN_ONE_GAME} players have come to this game. Ask for a rematch.")


def admit(table: Table, game: Game, caller: Caller, command: AddPlayer, to_lobby: bool = False) -> Decision:
    """Seats someone who is new to the table. It does not check that they may join: do that first."""
    kind = _kind(command)
    joined = PlayerJoined(
        player=_next_id(table),
        name=command.name or _computer_name(table),
        kind=kind,
        level=command.bot,
        token_serial=next_token_serial(caller) if kind == "human" else 0,
        program=command.program and kind == "human",
        data=command.data,
        user=command.user,
        is_opener=kind == "human" and caller.viewer is HOST,
        sitting_out=command.sitting_out,
        benched=command.sitting_out and table.status != "lobby",
    )

    def events() -> Events:
        if to_lobby:
            yield Rematch()
        yield game.welcome(table, joined)  # After the rematch, so that the old game cannot affect their score.

    return Decision(events(), _grant(joined.player, kind, joined.token_serial))


def readmit(table: Table, game: Game, caller: Caller, person: Person, comeback: Comeback) -> Decision:
    """Seats someone again under their own id, with a new token."""
    renaming = players.renamed(table, person, caller, comeback.name)
    serial = next_token_serial(caller, person.token_serial)
    events: Iterable[Event]
    if isinstance(person, Player):
        changes = players.changed(person, data=comeback.data, sitting_out=comeback.sitting_out or None)
        events = chain(_take_seat_back(table, game, person, serial, comeback), renaming, changes)
    else:
        events = [_join_again(table, game, person, serial, comeback)]
    return Decision(events, _grant(person.id, person.kind, serial))


def _join_again(table: Table, game: Game, person: Person, serial: int, comeback: Comeback) -> PlayerJoined:
    """Seats a former player who is not in the current game. They wait for the next game, unless they can join late."""
    _require_room_for_one(table, game, comeback.sitting_out)
    is_hosts_doing = comeback.by_code or person.kind == "guest"
    plays_now = seats.is_seating(table, game) or (table.game_on and is_hosts_doing)
    name = comeback.name or person.name
    joined = PlayerJoined(
        player=person.id,
        name=seats.numbered_name(table, name, len(graphemes(name)) + len(" 99")),
        kind=person.kind,
        level=person.level,
        token_serial=serial,
        program=person.program,
        data=person.data if comeback.data is None else comeback.data,
        user=person.user,
        is_opener=person.is_opener,
        sitting_out=comeback.sitting_out,
        benched=table.status != "lobby" and (comeback.sitting_out or not plays_now),
        awaits_code=comeback.by_code,
    )
    return game.welcome(table, joined)


def _take_seat_back(table: Table, game: Game, player: Player, serial: int, comeback: Comeback) -> Iterable[Event]:
    """Gives a new token to someone who is still in `table.players`, and brings them back if they had left."""
    if comeback.sitting_out and not player.sitting_out:
        seats.require_room_to_sit_out(table)
    elif player.left and not seats.has_seat(table, player):
        seats.require_room(table, game, seats.seats_taken(table) + 1)
    if not player.left:
        return [TokenReplaced(player.id, serial)]
    returned = PlayerReturned(player.id, serial, awaits_code=comeback.by_code, back_in=[], reopens=False)
    may_play_on = table.game_on or comeback.by_code  # Only a host can reopen a finished game.
    if (scorekeeping := game.scorekeeping(table.options)) and may_play_on and not comeback.sitting_out:
        return scorekeeping.readmit(table, returned)
    returned.forfeit = player.forfeit
    return [returned]
