"""Views and events as JSON, with whatever viewers have in common encoded once. Only this module splices JSON."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Raw

from ..engine.game import Game
from ..engine.logged import ShownEvent, show
from ..engine.messages import Event
from ..engine.shapes import View
from ..engine.table import Table
from ..engine.units import Moment, Viewer
from ..engine.views import lasting_view, own_view
from ..store.format import encode
from .replica import News

EncodedView = Annotated[Raw, View]
"""A view that `encode` copies into an answer as it stands."""

_EVENTS_AND_VIEW = b'{"type":"events","events":%b,"table":'


@dataclass(slots=True)
class SentView:
    """The parts of the view that one socket was last sent, for `"views": "changes"`."""

    lasting: bytes = b"{"
    round: bytes = b""
    you: bytes = b""
    now: int = -1
    seq: int = -1


class ViewCache:
    """The encoded parts of a table's views that a move leaves as they were."""

    __slots__ = ("_public_url", "_revision", "_table", "lasting", "own")

    def __init__(self, public_url: str | None) -> None:
        self._public_url = public_url
        self._table: Table | None = None
        self._revision = -1
        self.lasting = b""
        self.own: dict[Viewer, bytes] = {}

    def refresh(self, table: Table, game: Game, events: list[Event]) -> None:
        """Must be given every event that is applied to this table."""
        if table is not self._table or table.revision != self._revision:
            self._table, self._revision, self.own = table, table.revision, {}
            self.lasting = encode(lasting_view(table, game, self._public_url))[:-1]
            return
        for event in events:
            affected = game.affected(table, event)
            for viewer in list(self.own) if affected is None else affected:
                self.own.pop(viewer, None)


class Update:
    """A table at one moment, and the stored events that have just led to it."""

    __slots__ = (
        *("_cache", "_covers", "_for_spectators", "_game", "_insiders", "_now", "_openings", "_rounds"),
        *("events", "table"),
    )

    def __init__(self, table: Table, game: Game, cache: ViewCache, now: Moment, news: News) -> None:
        self.table, self.events = table, news.logged
        self._game, self._cache, self._now = game, cache, now
        cache.refresh(table, game, news.events)
        self._covers = game.covered(table, None)  # A spectator sees least: if they are not covered, nobody is.
        self._rounds: dict[bool, bytes] = {}
        self._for_spectators: dict[bool, bytes] = {}
        self._openings: dict[int, bytes] = {}
        self._insiders: set[str] = set()
        """The players who are told more of these events than a spectator is."""
        for event in self.events:
            self._insiders.update(event.only or event.own or ())

    def view(self, viewer: Viewer) -> EncodedView:
        return Raw(self._splice(viewer, b"", b""))

    def events_frame(self, viewer: Viewer, events: list[ShownEvent], with_view: bool) -> bytes:
        if with_view:
            return self._splice(viewer, _EVENTS_AND_VIEW % encode(events), b"}")
        return encode({"type": "events", "events": events})

    def news(self, viewer: Viewer, seq: int, with_view: bool) -> bytes:
        """The frame for a listener who has been told everything before this update, up to `seq`."""
        if viewer is None:  # There can be hundreds of spectators, and all get the same bytes.
            if with_view not in self._for_spectators:
                self._for_spectators[with_view] = self.events_frame(None, show(self.events, None, seq), with_view)
            return self._for_spectators[with_view]
        if viewer in self._insiders or not with_view:
            return self.events_frame(viewer, show(self.events, viewer, seq), with_view)
        opening = self._openings.get(seq)
        if opening is None:
            opening = self._openings[seq] = _EVENTS_AND_VIEW % encode(show(self.events, None, seq))
        return self._splice(viewer, opening, b"}")

    def changes_frame(self, viewer: Viewer, events: list[ShownEvent], sent: SentView) -> bytes:
        return b'{"type":"events","events":%b,"changes":{%b}}' % (encode(events), self.changes(viewer, sent))

    def changes(self, viewer: Viewer, sent: SentView) -> bytes:
        """The view's top-level fields that differ from `sent`, which is brought up to date."""
        cache, table = self._cache, self.table
        covered = self._covers and self._game.covered(table, viewer)
        round_, seq = self._rounds.get(covered) or self._encode_round(covered), table.seq(viewer)
        you = cache.own.get(viewer) or self._encode_own(viewer)
        fields = [] if cache.lasting == sent.lasting else _differing_fields(sent.lasting, cache.lasting)
        if self._now != sent.now:
            fields.append(b'"now":%d' % self._now)
        if round_ != sent.round:
            fields.append(b'"round":' + round_)
        if seq != sent.seq:
            fields.append(b'"seq":%d' % seq)
        if you != sent.you:
            fields.append(b'"you":' + you)
        sent.lasting, sent.round, sent.you, sent.now, sent.seq = cache.lasting, round_, you, self._now, seq
        return b",".join(fields)

    def _splice(self, viewer: Viewer, opening: bytes, closing: bytes) -> bytes:
        table = self.table
        covered = self._covers and self._game.covered(table, viewer)
        return b'%b%b,"now":%d,"round":%b,"seq":%d,"you":%b}%b' % (
            opening,
            self._cache.lasting,
            self._now,
            self._rounds.get(covered) or self._encode_round(covered),
            table.seq(viewer),
            self._cache.own.get(viewer) or self._encode_own(viewer),
            closing,
        )

    def _encode_round(self, covered: bool) -> bytes:
        round_ = self._rounds[covered] = encode(self.table.round and self._game.round_view(self.table, covered))
        return round_

    def _encode_own(self, viewer: Viewer) -> bytes:
        own = self._cache.own[viewer] = encode(own_view(self.table, self._game, viewer))
        return own


def _differing_fields(before: bytes, after: bytes) -> list[bytes]:
    old, new = (msgspec.json.decode(part + b"}", type=dict[str, Raw]) for part in (before, after))
    return [b'"%b":%b' % (name.encode(), value) for name, value in new.items() if value != old.get(name)]
