"""Views and events as JSON, with whatever viewers have in common encoded once."""

from orjson import dumps

from ..engine.game import AnyGame
from ..engine.messages import Event, Json
from ..engine.table import AnyTable
from ..engine.views import lasting_view, own_view, show


class LastingPart:
    """The encoded part of a table's view that no card changes."""

    __slots__ = ("_encoded", "_public_url", "_revision", "_table")

    def __init__(self, public_url: str | None) -> None:
        self._public_url = public_url
        self._table: AnyTable | None = None
        self._revision = -1
        self._encoded = b""

    def of(self, table: AnyTable) -> bytes:
        if table is not self._table or table.revision != self._revision:
            self._table, self._revision = table, table.revision
            self._encoded = dumps(lasting_view(table, self._public_url))[:-1]
        return self._encoded


class Update:
    """A table at one moment, and the stored events that have just led to it."""

    __slots__ = ("_frames", "_game", "_lasting", "_now", "_public_events", "_shared", "events", "table")

    def __init__(self, table: AnyTable, game: AnyGame, lasting: LastingPart, now: int, events: list[Event]) -> None:
        self.table, self.events = table, events
        self._game, self._lasting, self._now = game, lasting, now
        self._shared: dict[bool, bytes] = {}
        self._public_events: dict[int, bytes] = {}
        self._frames: dict[tuple[str | None, bool], bytes] = {}

    def view(self, viewer: str | None) -> bytes:
        return self._view_between(b"", viewer, b"")

    def _view_between(self, before: bytes, viewer: str | None, after: bytes) -> bytes:
        table, game = self.table, self._game
        covered = game.covered(table, viewer)
        shared = self._shared.get(covered)
        if shared is None:
            round_ = dumps(table.round and game.round_view(table, covered))
            shared = self._shared[covered] = b'%b,"now":%d,"round":%b' % (self._lasting.of(table), self._now, round_)
        you = dumps(own_view(table, game, viewer))
        return b"".join((before, shared, b',"seq":%d,"you":' % table.seq(viewer), you, b"}", after))

    def events_frame(self, viewer: str | None, events: list[Json], with_view: bool) -> bytes:
        return self._frame(viewer, dumps(events), with_view)

    def _frame(self, viewer: str | None, events: bytes, with_view: bool) -> bytes:
        if with_view:
            return self._view_between(b'{"type":"events","events":%b,"table":' % events, viewer, b"}")
        return b'{"type":"events","events":%b}' % events

    def _encoded_events(self, viewer: str | None, seq: int) -> bytes:
        for event in self.events:
            if (event.own and viewer in event.own) or (event.only and viewer in event.only):
                return dumps(show(self.events, viewer, seq))
        public = self._public_events.get(seq)
        if public is None:
            public = self._public_events[seq] = dumps(show(self.events, None, seq))
        return public

    def news(self, viewer: str | None, seq: int, with_view: bool) -> bytes:
        """The frame for a listener who has been told everything before this update, up to `seq`."""
        frame = self._frames.get((viewer, with_view))
        if frame is None:
            frame = self._frame(viewer, self._encoded_events(viewer, seq), with_view)
            self._frames[viewer, with_view] = frame
        return frame
