"""Tracks who is online at a table, on this node or another. Presence is not part of the log, the view or `seq`.

A token is online while it has a socket or a long poll, and for a few seconds after that or after a request. Each node
posts a "note" of what it sees to the other nodes. For `RECONNECT_MS` after an outage, or after this node began to watch
the table, an absent player counts as neither online nor offline, since they may be reconnecting.
"""

from dataclasses import dataclass, field

import msgspec

from ...engine.declare.messages import UNMEASURED, Connections
from ...engine.declare.units import OPERATOR, Host, PlayerId, Viewer
from ...engine.rules import lag
from ...engine.table.state import Table
from ...store.format import encode
from .context import Sightings, TableContext
from .listeners import Listener, Listeners, PlayerPresence, Presence
from .polls import PollHistory, PollTimes, poll_round_trip

GRACE_MS = 5000
"""How long a token stays online after a request, or after its last socket or long poll."""
RECONNECT_MS = 10_000
FREEZE_MS = 1000
"""A stall of this process that lasts longer than this counts as an outage."""
BETWEEN_POLLS_MS = 1000
"""How long a spectator who long-polls stays counted between two requests."""
SETTLE_MS = 50
REVIEW_MS = 1000
TABLES_REMEMBERED = 10_000

Tokens = dict[str, PlayerId | Host]


class NodePresence(msgspec.Struct):
    """What one node tells the others about a table."""

    online: dict[str, int | None]
    """The viewers online at the node, each with their socket's round trip in ms if it has been measured."""
    polls: dict[str, PollTimes]
    """The timing of long polls, for each viewer who has polled at the node."""
    spectators: int
    last_seen: dict[str, int]
    watched_since: int
    outage_at: int


_NOTES = msgspec.json.Decoder(NodePresence)


@dataclass(slots=True)
class PresenceTracker:
    """Works out who is online at one table, from its listeners, its recent requests and what other nodes report."""

    table_id: str
    context: TableContext
    listeners: Listeners
    latest: Presence | None = None
    connections: Connections = field(default_factory=lambda: UNMEASURED)
    _polls: dict[str, PollHistory] = field(default_factory=dict)
    _online_until: dict[str, int] = field(default_factory=dict)
    _between_polls: list[int] = field(default_factory=list)
    _other_nodes: list[NodePresence] = field(default_factory=list)
    _outage_at: int = 0
    _sightings: Sightings = field(init=False)
    _lost_ms: int = field(init=False)

    def __post_init__(self) -> None:
        context = self.context
        # A request keeps a table in memory for `linger_seconds`. So with one node, a table that had to be loaded has
        # had no request for that long.
        linger_ms = 0 if context.store.peers else context.settings.linger_seconds * 1000
        unvisited_ms = min(linger_ms, context.clock.uptime_ms())
        self._sightings = context.sightings.get(self.table_id) or Sightings(context.clock.now() - unvisited_ms)
        self._lost_ms = context.clock.lost_ms

    def changed(self, after_ms: int = SETTLE_MS) -> None:
        """Schedules a call of `spread`, which sends out presence. The delay lets a burst of changes go out as one."""
        self.context.presence_alarms.set(self.table_id, self.context.clock.now() + after_ms)

    def note_opened(self) -> None:
        """Skips the wait for people to reconnect, since nobody can have been disconnected from a new table."""
        self._sightings = Sightings(self.context.clock.now() - RECONNECT_MS)

    def note_outage(self) -> None:
        self._outage_at = self.context.clock.now()

    def note_request(self, token: str | None, online_ms: int = 0) -> None:
        if token is not None and token is not OPERATOR:
            if token not in self._online_until:
                self.changed()
            until = self.context.clock.now() + (online_ms or GRACE_MS)
            self._online_until[token] = max(until, self._online_until.get(token, 0))

    def polls_of(self, token: str | None, viewer: Viewer) -> PollHistory:
        """Returns a token's poll history, updated with the answers that other nodes have sent to that token."""
        if token is None or viewer is None or token is OPERATOR:
            return PollHistory()
        history = self._polls.setdefault(token, PollHistory())
        for note in self._other_nodes:
            if viewer in note.polls and (answer := note.polls[viewer].answer):
                history.note_answer(answer)
        return history

    def arrive(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if listener.token is None and listener.comes_back:
            del self._between_polls[:1]
        self.changed()

    def depart(self, listener: Listener) -> None:
        if self.listeners.remove(listener) and listener.responsive:
            self.note_request(listener.token)
            if listener.token is None and listener.comes_back:
                self._between_polls.append(self.context.clock.now() + BETWEEN_POLLS_MS)
        self.changed()

    def hear(self, notes: list[bytes]) -> None:
        """Stores the other nodes' latest notes on the table, each an encoded `NodePresence`.

        If a node's note vanishes while people were online there, that node has stopped or died, which counts as an
        outage.
        """
        before, self._other_nodes = self._other_nodes, [*map(_NOTES.decode, notes)]
        still_online = {viewer for note in self._other_nodes for viewer in note.online}
        if len(notes) < len(before) and any(note.online.keys() - still_online for note in before):
            self.note_outage()
        self.changed(0)

    def survey(self, table: Table, tokens: Tokens) -> Presence:
        """Recomputes who is online: `latest` for clients, and `connections` for the rules. Returns `latest`."""
        now = self.context.clock.now()
        notes = [*self._other_nodes, self._own_note(tokens, now)]
        self.connections = self._connections(table, tokens, notes, now)
        online, round_trips = self.connections.online, lag.round_trips(table, self.connections)
        players = {
            player: PlayerPresence(online=player in online, rtt_ms=self._steady(player, round_trips.get(player)))
            for player in tokens.values()
            if not isinstance(player, Host)
        }
        self.latest = {
            "players": players,
            "host": {"online": any(viewer in online and table.is_host(viewer) for viewer in tokens.values())},
            "spectators": sum(note.spectators for note in notes),
        }
        return self.latest

    def spread(self, table: Table, tokens: Tokens) -> None:
        """Sends presence to the listeners who asked for it and to the other nodes.

        It also sets an alarm to run again when presence could next change by itself, as when a token's grace period
        ends.
        """
        presence, store = self.survey(table, tokens), self.context.store
        now = self.context.clock.now()
        if store.peers:
            store.peers.presence.post(self.table_id, encode(self._own_note(tokens, now)))
        again = [listener.offer_presence(presence, now) for listener in self.listeners]
        is_anyone_missing = len(self.connections.online) < len(tokens)
        if (is_anyone_missing or table.room.listed) and self.context.referee.heeds_presence(table):
            again.append(now + REVIEW_MS)
        if moments := [*filter(None, again), *self._online_until.values(), *self._between_polls]:
            self.changed(max(min(moments) - now, SETTLE_MS))

    def _own_note(self, tokens: Tokens, now: int) -> NodePresence:
        """Returns who is online at this node, after forgetting expired requests and withdrawn tokens."""
        self._online_until = {one: until for one, until in self._online_until.items() if until > now and one in tokens}
        self._between_polls = [until for until in self._between_polls if until > now]
        self._polls = {token: polls for token, polls in self._polls.items() if token in tokens}
        online: dict[str, int | None] = {tokens[token]: None for token in self._online_until}
        spectators = len(self._between_polls)
        for listener in self.listeners:  # The newest listener comes last, so its round trip is the one kept.
            if listener.responsive and listener.viewer is None:
                spectators += 1
            elif listener.responsive and listener.viewer and listener.token in tokens:
                measure = listener.round_trip
                online[listener.viewer] = online.get(listener.viewer) if measure is None else measure
        polls: dict[str, PollTimes] = {tokens[one]: self.polls_of(one, tokens[one]).times for one in self._polls}
        last_seen = {who: at for who, at in self._sightings.last_seen.items() if who not in self.connections.online}
        return NodePresence(online, polls, spectators, last_seen, self._sightings.since, self._outage_at)

    def _connections(self, table: Table, tokens: Tokens, notes: list[NodePresence], now: int) -> Connections:
        online = {viewer for viewer in tokens.values() if any(viewer in note.online for note in notes)}
        watched_since = self._note_sightings(table, tokens, notes, {*online, *self.connections.online}, now)
        reconnect_ms = max(watched_since + RECONNECT_MS - now, 0)
        offline_ms: dict[str, int] = {
            viewer: now - max(self._sightings.last_seen.get(viewer, table.opened_at), watched_since)
            for viewer in tokens.values()
            if viewer not in online and not reconnect_ms
        }
        polled = {
            PlayerId(who): ms
            for who in online & {who for note in notes for who in note.polls}
            if (ms := poll_round_trip(note.polls[who] for note in notes if who in note.polls)) is not None
        }
        pinged = {PlayerId(who): ms for note in notes for who, ms in note.online.items() if ms is not None}
        return Connections(polled | pinged, polled.keys() - pinged.keys(), online, offline_ms, reconnect_ms)

    def _note_sightings(self, table: Table, tokens: Tokens, notes: list[NodePresence], seen: set[str], now: int) -> int:
        """Merges all nodes' records of when each person was last online.

        Returns the time since which some node has tracked this table's presence without an outage.
        """
        context, sightings = self.context, self._sightings
        context.clock.reading_ms()  # Add any stall that has only just ended to `lost_ms`.
        if context.clock.lost_ms - self._lost_ms > FREEZE_MS:
            self._outage_at = now
        self._lost_ms = context.clock.lost_ms
        self._outage_at = max(self._outage_at, *(note.outage_at for note in notes))
        # Another node's note may predate a restart of the whole service, so ignore any part of its `watched_since` that
        # is from before this process started.
        started_at = now - context.clock.uptime_ms()
        sightings.since = min(sightings.since, *(max(note.watched_since, started_at) for note in notes))
        known = [sightings.last_seen, *(note.last_seen for note in notes), dict.fromkeys(seen, now)]
        sightings.last_seen = {who: at for who in tokens.values() if (at := max(one.get(who, 0) for one in known))}
        if table.room.host_claim_ms and not context.store.peers:
            context.sightings[self.table_id] = sightings
            if len(context.sightings) > TABLES_REMEMBERED:
                del context.sightings[next(iter(context.sightings))]
        return max(sightings.since, self._outage_at)

    def _steady(self, player: PlayerId, round_trip: int | None) -> int | None:
        """Returns the round trip to display. Small changes are ignored, so that jitter sends no presence frames."""
        before = self.latest["players"].get(player) if self.latest else None
        shown = before["rtt_ms"] if before else None
        if shown is None or round_trip is None or abs(round_trip - shown) > max(10, shown // 10):
            return round_trip
        return shown
