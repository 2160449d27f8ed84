"""Views and events as JSON, with whatever viewers have in common encoded once."""

from orjson import dumps

from ..engine.game import AnyGame
from ..engine.messages import Event, Json
from ..engine.table import AnyTable
from ..engine.views import lasting_view, own_view, show
from ..store.format import dumps_to_keep

_EVENTS_AND_VIEW = b'{"type":"events","events":%b,"table":'


class ViewCache:
    """The encoded parts of a table's views that a move leaves as they were."""

    __slots__ = ("_public_url", "_revision", "_table", "lasting", "own")

    def __init__(self, public_url: str | None) -> None:
        self._public_url = public_url
        self._table: AnyTable | None = None
        self._revision = -1
        self.lasting = b""
        self.own: dict[str | None, bytes] = {}

    def refresh(self, table: AnyTable, game: AnyGame, events: list[Event]) -> None:
        """Must be given every event that is applied to this table."""
        if table is not self._table or table.revision != self._revision:
            self._table, self._revision, self.own = table, table.revision, {}
            self.lasting = dumps(lasting_view(table, self._public_url))[:-1]
        for event in events:
            affected = game.affected(table, event)
            for viewer in list(self.own) if affected is None else affected:
                self.own.pop(viewer, None)


class Update:
    """A table at one moment, and the stored events that have just led to it."""

    __slots__ = (
        "_cache",
        "_covers",
        "_for_spectators",
        "_game",
        "_insiders",
        "_now",
        "_openings",
        "_shared",
        "events",
        "table",
    )

    def __init__(self, table: AnyTable, game: AnyGame, cache: ViewCache, now: int, events: list[Event]) -> None:
        self.table, self.events = table, events
        self._game, self._cache, self._now = game, cache, now
        cache.refresh(table, game, events)
        self._covers = game.covered(table, None)  # A spectator sees least: if they are not covered, nobody is.
        self._shared: dict[bool, bytes] = {}
        self._for_spectators: dict[bool, bytes] = {}
        self._openings: dict[int, bytes] = {}
        self._insiders: list[str] = []
        """The players who are told more of these events than a spectator is."""
        for event in events:
            self._insiders += event.only or event.own or ()

    def _share(self, covered: bool) -> bytes:
        table = self.table
        round_ = dumps(table.round and self._game.round_view(table, covered))
        self._shared[covered] = b'%b,"now":%d,"round":%b' % (self._cache.lasting, self._now, round_)
        return self._shared[covered]

    def _encode_own(self, viewer: str | None) -> bytes:
        own = self._cache.own[viewer] = dumps_to_keep(own_view(self.table, self._game, viewer))
        return own

    def view(self, viewer: str | None, opening: bytes = b"", closing: bytes = b"") -> bytes:
        table, game = self.table, self._game
        covered = self._covers and game.covered(table, viewer)
        return b'%b%b,"seq":%d,"you":%b}%b' % (
            opening,
            self._shared.get(covered) or self._share(covered),
            table.seq(viewer),
            self._cache.own.get(viewer) or self._encode_own(viewer),
            closing,
        )

    def events_frame(self, viewer: str | None, events: list[Json], with_view: bool) -> bytes:
        if with_view:
            return self.view(viewer, _EVENTS_AND_VIEW % dumps(events), b"}")
        return b'{"type":"events","events":%b}' % dumps(events)

    def news(self, viewer: str | None, seq: int, with_view: bool) -> bytes:
        """The frame for a listener who has been told everything before this update, up to `seq`."""
        if viewer is None:  # There can be hundreds of spectators, and all get the same bytes.
            if with_view not in self._for_spectators:
                self._for_spectators[with_view] = self.events_frame(None, show(self.events, None, seq), with_view)
            return self._for_spectators[with_view]
        if viewer in self._insiders or not with_view:
            return self.events_frame(viewer, show(self.events, viewer, seq), with_view)
        opening = self._openings.get(seq)
        if opening is None:
            opening = self._openings[seq] = _EVENTS_AND_VIEW % dumps(show(self.events, None, seq))
        return self.view(viewer, opening, b"}")
