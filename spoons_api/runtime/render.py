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

    __slots__ = ("_frames", "_game", "_lasting", "_now", "_shared", "events", "table")

    def __init__(self, table: AnyTable, game: AnyGame, lasting: LastingPart, now: int, events: list[Event]) -> None:
        self.table, self.events = table, events
        self._game, self._lasting, self._now = game, lasting, now
        self._shared: dict[bool, bytes] = {}
        self._frames: dict[tuple[str | None, bool], bytes] = {}

    def view(self, viewer: str | None) -> bytes:
        table, game = self.table, self._game
        covered = game.covered(table, viewer)
        shared = self._shared.get(covered)
        if shared is None:
            round_ = dumps(table.round and game.round_view(table, covered))
            shared = self._shared[covered] = b'%b,"now":%d,"round":%b' % (self._lasting.of(table), self._now, round_)
        return b'%b,"seq":%d,"you":%b}' % (shared, table.seq(viewer), dumps(own_view(table, game, viewer)))

    def events_frame(self, viewer: str | None, events: list[Json], with_view: bool) -> bytes:
        if with_view:
            return b'{"type":"events","events":%b,"table":%b}' % (dumps(events), self.view(viewer))
        return b'{"type":"events","events":%b}' % dumps(events)

    def news(self, viewer: str | None, seq: int, with_view: bool) -> bytes:
        """The frame for a listener who has been told everything before this update, up to `seq`."""
        frame = self._frames.get((viewer, with_view))
        if frame is None:
            frame = self.events_frame(viewer, show(self.events, viewer, seq), with_view)
            self._frames[viewer, with_view] = frame
        return frame
