"""Who is at a table just now, on this node or another. None of it is in the log, the view or `seq`."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

import msgspec

from ...engine.declare.messages import UNMEASURED, Connections
from ...engine.declare.units import HOST, Host, PlayerId
from ...engine.rules import lag
from ...engine.table.state import Table
from ...store.format import encode
from .context import TableContext
from .listeners import Listener, Listeners

GRACE_MS = 5000
"""How long a token stays online after a GET, or after its last socket or long poll."""
BETWEEN_POLLS_MS = 1000
"""How long a spectator who long-polls stays counted between two requests."""
SETTLE_MS = 50
HOSTS_REMEMBERED = 10_000


class PlayerPresence(TypedDict):
    online: bool
    rtt_ms: Annotated[int | None, "The round trip that the server has measured on their socket."]


class HostPresence(TypedDict):
    online: bool


class Presence(TypedDict):
    """Who is connected. It is not part of the view, and changes no `seq`."""

    players: Annotated[dict[PlayerId, PlayerPresence], "The people at the table: no computers or guests."]
    host: HostPresence
    spectators: int


class Note(msgspec.Struct):
    """What one node tells the others about a table."""

    online: dict[str, int | None]
    """Each viewer's round trip, if it has been measured."""
    spectators: int
    host_left_at: int


_NOTES = msgspec.json.Decoder(Note)


@dataclass(slots=True)
class Attendance:
    """One table's presence."""

    table_id: str
    context: TableContext
    listeners: Listeners
    latest: Presence | None = None
    connections: Connections = field(default_factory=lambda: UNMEASURED)
    polled: dict[str, Presence] = field(default_factory=dict)
    """What each token's last long poll was told, so that no change falls between two polls."""
    _grace: dict[str, int] = field(default_factory=dict)
    _between_polls: list[int] = field(default_factory=list)
    _other_nodes: list[Note] = field(default_factory=list)
    _host_left_at: int = 0

    def changed(self, after_ms: int = SETTLE_MS) -> None:
        self.context.presence_alarms.set(self.table_id, self.context.store.now() + after_ms)

    def note_request(self, token: str | None) -> None:
        if token is not None:
            if token not in self._grace:
                self.changed()
            self._grace[token] = self.context.store.now() + GRACE_MS

    def arrive(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if listener.token is None and listener.comes_back:
            del self._between_polls[:1]
        self.changed()

    def depart(self, listener: Listener) -> None:
        if self.listeners.remove(listener) and listener.responsive:
            self.note_request(listener.token)
            if listener.token is None and listener.comes_back:
                self._between_polls.append(self.context.store.now() + BETWEEN_POLLS_MS)
        self.changed()

    def hear(self, notes: list[bytes]) -> None:
        self._other_nodes = [*map(_NOTES.decode, notes)]
        self.changed(0)

    def survey(self, table: Table, tokens: dict[str, PlayerId | Host]) -> Presence:
        """Brings `latest` and `connections` up to date."""
        now = self.context.store.now()
        notes = [*self._other_nodes, self._own_note(tokens, now)]
        online = {viewer for note in notes for viewer in note.online}
        measured = {PlayerId(who): ms for note in notes for who, ms in note.online.items() if ms is not None}
        if HOST not in online:
            self._note_host_gone(table, now, notes)
        self.connections = Connections(measured, 0 if HOST in online else max(now - self._host_left_at, 0))
        round_trips = lag.round_trips(table, self.connections)
        players = {
            player: PlayerPresence(online=player in online, rtt_ms=self._steady(player, round_trips.get(player)))
            for player in tokens.values()
            if player is not HOST
        }
        spectators = sum(note.spectators for note in notes)
        self.latest = {"players": players, "host": {"online": HOST in online}, "spectators": spectators}
        return self.latest

    def spread(self, table: Table, tokens: dict[str, PlayerId | Host]) -> None:
        """Tells the listeners who asked, and the other nodes. It is called again when time alone will change it."""
        presence, store = self.survey(table, tokens), self.context.store
        now = store.now()
        if store.shared:
            store.post_notes({self.table_id: encode(self._own_note(tokens, now))})
        again = [listener.offer_presence(presence, now) for listener in self.listeners]
        if moments := [*filter(None, again), *self._grace.values(), *self._between_polls]:
            self.changed(max(min(moments) - now, SETTLE_MS))

    def _own_note(self, tokens: dict[str, PlayerId | Host], now: int) -> Note:
        self._grace = {token: until for token, until in self._grace.items() if until > now and token in tokens}
        self._between_polls = [until for until in self._between_polls if until > now]
        self.polled = {token: told for token, told in self.polled.items() if token in tokens}
        online: dict[str, int | None] = {tokens[token]: None for token in self._grace}
        spectators = len(self._between_polls)
        for listener in self.listeners:  # The newest comes last, and its measure stands.
            if listener.responsive and listener.viewer is None:
                spectators += 1
            elif listener.responsive and listener.viewer:
                measure = listener.round_trip
                online[listener.viewer] = online.get(listener.viewer) if measure is None else measure
        return Note(online, spectators, self._host_left_at)

    def _note_host_gone(self, table: Table, now: int, notes: list[Note]) -> None:
        context = self.context
        if self.latest and self.latest["host"]["online"]:
            self._host_left_at = context.hosts_left_at[self.table_id] = now
            if len(context.hosts_left_at) > HOSTS_REMEMBERED:
                del context.hosts_left_at[next(iter(context.hosts_left_at))]
        elif not self._host_left_at:
            # A host who had been here within a table's time in memory would have kept it there. After a restart
            # nothing is known, so the wait begins again.
            unseen_ms = min(context.settings.linger_seconds * 1000, context.clock.uptime_ms())
            self._host_left_at = context.hosts_left_at.get(self.table_id, max(now - unseen_ms, table.opened_at))
        self._host_left_at = max(self._host_left_at, *(note.host_left_at for note in notes))

    def _steady(self, player: PlayerId, round_trip: int | None) -> int | None:
        """Jitter is not worth a frame to every screen."""
        before = self.latest["players"].get(player) if self.latest else None
        shown = before["rtt_ms"] if before else None
        if shown is None or round_trip is None or abs(round_trip - shown) > max(10, shown // 10):
            return round_trip
        return shown
