"""Encodes views and events as JSON. The parts that viewers have in common are encoded only once."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Raw, Struct

from ...engine.declare.logged import LoggedEvent, ShownEvent, show
from ...engine.declare.units import OPERATOR, Moment, Viewer
from ...engine.game import Game, Games
from ...engine.table.shapes import View
from ...engine.table.state import Table
from ...engine.views import own_view, shared_view
from ...store.format import encode
from .replica import News

EncodedView = Annotated[Raw, View]
"""A view that is already JSON, which `encode` copies into an answer unchanged."""

_EVENTS_AND_VIEW = b'{"type":"events","events":%b,"table":'
_EVENTS_AND_CHANGES = b'{"type":"events","events":%b,"changes":{%b"seq":%d%b'
_UP_TO_YOU = b'%b%b,"now":%d,"round":%b,"seq":%d,"you":'


@dataclass(slots=True)
class SentView:
    """The view that one socket was last sent, in parts. It is kept for sockets that ask for `"views": "changes"`."""

    shared: bytes = b"{"
    round: bytes = b""
    you: bytes = b""
    now: int = -1
    seq: int = -1


class ViewCache:
    """Caches, as JSON, those parts of a table's views that most moves leave unchanged."""

    __slots__ = ("_for_operator", "_games", "_public_url", "_revision", "_table", "own", "shared")

    def __init__(self, games: Games, public_url: str | None) -> None:
        self._games, self._public_url = games, public_url
        self._table: Table | None = None
        self._revision = -1
        self.shared = b""
        """The JSON of the fields that every viewer is shown, without the closing brace."""
        self._for_operator = b""
        self.own: dict[Viewer, bytes] = {}

    def with_users(self, table: Table) -> bytes:
        """Returns the operator's version of `shared`, which includes each player's `user`."""
        if not self._for_operator:
            self._for_operator = encode(shared_view(table, self._games[table.game], self._public_url, True))[:-1]
        return self._for_operator

    def update(self, table: Table, real_time: int, news: News) -> "Update":
        """Invalidates the cached parts that the new events change, and returns an `Update` for those events.

        Every event of the table must pass through this method, or the cache would go stale.
        """
        game = self._games[table.game]
        if table is not self._table or table.revision != self._revision:
            self._table, self._revision, self.own, self._for_operator = table, table.revision, {}, b""
            self.shared = encode(shared_view(table, game, self._public_url))[:-1]
        for event in news.events:
            for viewer in game.affected(table, event) if event.is_routine else list(self.own):
                self.own.pop(viewer, None)
        insiders: set[str] = set()
        for entry in news.logged:
            insiders.update(entry.only or (), entry.own or ())
        # A spectator sees least, so if no spoons are hidden from a spectator, none are hidden from anyone.
        return Update(table, news.logged, game, self, table.now(real_time), game.covered(table, None), insiders)


class Update(Struct):
    """Encodes, for any viewer, a table's current view and the newly stored events that led to it."""

    table: Table
    events: list[LoggedEvent]
    _game: Game
    _cache: ViewCache
    _now: Moment
    _covers: bool
    _insiders: set[str]
    """The players who are shown private events or private fields in this update."""
    _rounds: dict[bool, bytes] = {}
    _frames: dict[object, bytes] = {}
    """A cache of frames for spectators, and of the beginnings of frames for players."""

    def view(self, viewer: Viewer, with_users: bool = False) -> EncodedView:
        return Raw(b"%b%b}" % (self._up_to_you(viewer, b"", with_users), self._you(viewer)))

    def shown(self, viewer: Viewer, seq: int) -> list[ShownEvent]:
        """Returns this update's events as the viewer may see them, numbered on from the viewer's last `seq`."""
        return show(self.events, viewer, seq, viewer in self._insiders and self.table.is_blind(viewer))

    def events_frame(self, viewer: Viewer, events: list[ShownEvent], with_view: bool) -> bytes:
        if with_view:
            return b"%b%b}}" % (self._up_to_you(viewer, _EVENTS_AND_VIEW % encode(events)), self._you(viewer))
        return encode({"type": "events", "events": events})

    def news(self, viewer: Viewer, seq: int, with_view: bool) -> bytes:
        """Returns this update's `events` frame, for a listener whose last event was number `seq`."""
        if viewer is None:  # There can be hundreds of spectators, and all get the same bytes.
            if (None, with_view) not in self._frames:
                self._frames[None, with_view] = self.events_frame(None, show(self.events, None, seq), with_view)
            return self._frames[None, with_view]
        if not with_view:
            return self.events_frame(viewer, self.shown(viewer, seq), with_view)
        # Players with no private events in this update share the frame's bytes as far as the `you` field.
        key = viewer if self._covers or viewer in self._insiders or viewer is OPERATOR else seq
        start = self._frames.get(key)
        if start is None:
            opening = _EVENTS_AND_VIEW % encode(self.shown(viewer, seq))
            start = self._frames[key] = self._up_to_you(viewer, opening)
        return b"%b%b}}" % (start, self._cache.own.get(viewer) or self._you(viewer))

    def news_as_changes(self, viewer: Viewer, seq: int, new_seq: int, sent: SentView) -> bytes:
        """Like `news`, but the frame holds only the view's changed fields. Similar listeners share the encoding."""
        if self._covers or viewer is OPERATOR or sent.shared is not self._cache.shared:
            return self.changes_frame(viewer, self.shown(viewer, seq), sent)
        round_, you = self._rounds.get(False) or self._round(viewer), self._cache.own.get(viewer) or self._you(viewer)
        key = (viewer in self._insiders and viewer, seq, sent.now, sent.round)
        start = self._frames.get(key)
        if start is None:
            start = self._frames[key] = _EVENTS_AND_CHANGES % (
                encode(self.shown(viewer, seq)),
                b"" if self._now == sent.now else b'"now":%d,' % self._now,
                new_seq,
                b"" if round_ == sent.round else b',"round":' + round_,
            )
        frame = start + b"}}" if you == sent.you else b'%b,"you":%b}}' % (start, you)
        sent.round, sent.you, sent.now, sent.seq = round_, you, self._now, new_seq
        return frame

    def changes_frame(self, viewer: Viewer, events: list[ShownEvent], sent: SentView) -> bytes:
        return b'{"type":"events","events":%b,"changes":{%b}}' % (encode(events), self.changes(viewer, sent))

    def changes(self, viewer: Viewer, sent: SentView) -> bytes:
        """Returns the view's top-level fields that differ from `sent`, and brings `sent` up to date."""
        shared, round_, you, seq = (
            self._shared(viewer is OPERATOR),
            self._round(viewer),
            self._you(viewer),
            self.table.seq(viewer),
        )
        fields = [] if shared == sent.shared else _differing_fields(sent.shared, shared)
        if self._now != sent.now:
            fields.append(b'"now":%d' % self._now)
        if round_ != sent.round:
            fields.append(b'"round":' + round_)
        if seq != sent.seq:
            fields.append(b'"seq":%d' % seq)
        if you != sent.you:
            fields.append(b'"you":' + you)
        sent.shared, sent.round, sent.you, sent.now, sent.seq = shared, round_, you, self._now, seq
        return b",".join(fields)

    def _up_to_you(self, viewer: Viewer, opening: bytes, with_users: bool = False) -> bytes:
        shared = self._shared(with_users or viewer is OPERATOR)
        return _UP_TO_YOU % (opening, shared, self._now, self._round(viewer), self.table.seq(viewer))

    def _shared(self, with_users: bool) -> bytes:
        return self._cache.with_users(self.table) if with_users else self._cache.shared

    def _round(self, viewer: Viewer) -> bytes:
        covered = self._covers and self._game.covered(self.table, viewer)
        if covered not in self._rounds:
            self._rounds[covered] = encode(self.table.round and self._game.round_view(self.table, covered))
        return self._rounds[covered]

    def _you(self, viewer: Viewer) -> bytes:
        own = self._cache.own
        if viewer not in own:
            own[viewer] = encode(own_view(self.table, self._game, viewer))
        return own[viewer]


def _differing_fields(before: bytes, after: bytes) -> list[bytes]:
    old, new = (msgspec.json.decode(part + b"}", type=dict[str, Raw]) for part in (before, after))
    return [b'"%b":%b' % (name.encode(), value) for name, value in new.items() if value != old.get(name)]
