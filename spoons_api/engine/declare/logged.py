"""Converts events to and from their stored form, in which fields are grouped by who may see them.

What clients are sent is also built from the stored form, so a later change to an event's class cannot reveal a field
that was stored as secret.
"""

from functools import cache
from typing import NamedTuple, NewType, TypeVar

import msgspec
from msgspec import UNSET, Struct

from .fields import EachTheirOwn, Member, SeenBy, Unseen, members
from .messages import Event
from .units import Moment, PlayerId, Viewer

E = TypeVar("E", bound=Event)

ShownEvent = NewType("ShownEvent", dict[str, object])
"""An event in the form in which one viewer receives it, with only the fields that they may see."""


class LoggedEvent(Struct, array_like=True, gc=False):
    at: Moment
    type: str
    shown: dict[str, object]
    own: dict[str, dict[str, object]] | None
    """The private fields, keyed by the id of the one player who may see them."""
    hidden: dict[str, object] | None
    only: list[str] | None
    mover: PlayerId | None

    def is_shown_to(self, viewer: Viewer) -> bool:
        return self.only is None or viewer in self.only


class Secrecy(NamedTuple):
    """An event type's fields, grouped by who sees them. Each comes with the name under which it is logged."""

    public: list[tuple[str, Member]]
    for_one: list[tuple[str, Member, str]]
    """The fields that one player sees, each with the name of the field that says which player."""
    for_each: list[tuple[str, Member]]
    hidden: list[tuple[str, Member]]


@cache
def secrecy(kind: type[Event]) -> Secrecy:
    fields = Secrecy([], [], [], [])
    for member in members(kind):
        if unseen := member.mark(Unseen):
            fields.hidden.append((unseen.stored_as or member.name, member))
        elif seen_by := member.mark(SeenBy):
            fields.for_one.append((seen_by.instead_of or member.name, member, seen_by.player_field))
        elif member.mark(EachTheirOwn):
            fields.for_each.append((member.name, member))
        elif member.attribute not in Event.__struct_fields__:
            fields.public.append((member.name, member))
    return fields


def logged(event: Event) -> LoggedEvent:
    public, for_one, for_each, unseen = secrecy(type(event))
    shown: dict[str, object] = {}
    own: dict[str, dict[str, object]] = {}
    hidden: dict[str, object] = {}
    for name, member in public:
        if (value := getattr(event, member.attribute)) is not UNSET:
            shown[name] = value
    for name, member, player_field in for_one:
        if (value := getattr(event, member.attribute)) is not UNSET:
            own.setdefault(getattr(event, player_field), {})[name] = value
    for name, member in for_each:
        for player, value in getattr(event, member.attribute).items():
            own.setdefault(player, {})[name] = value
    for name, member in unseen:
        if (value := getattr(event, member.attribute)) != member.default:
            hidden[name] = value
    return LoggedEvent(event.at, event.type, shown, own or None, hidden or None, event.only, event.mover)


def as_event(entry: LoggedEvent, kind: type[E]) -> E:
    """Turns a logged event back into its class. A field that was added since it was logged gets its default."""
    _, for_one, for_each, unseen = secrecy(kind)
    own, hidden = entry.own or {}, entry.hidden or {}
    fields = {**entry.shown, "at": entry.at, "only": entry.only, "mover": entry.mover}
    for name, member, player_field in for_one:
        if name in (theirs := own.get(str(fields[player_field]), {})):
            fields[member.name] = theirs[name]
    for name, member in for_each:
        fields[member.name] = {player: theirs[name] for player, theirs in own.items()}
    for name, member in unseen:
        if name in hidden:
            fields[member.name] = hidden[name]
    return msgspec.convert(fields, kind)


def show(events: list[LoggedEvent], viewer: Viewer, seq: int, blind: bool = False) -> list[ShownEvent]:
    """Returns the events that a viewer may see, numbered from `seq + 1`. With `blind`, private fields are left out."""
    shown = []
    for event in events:
        if event.only is None or viewer in event.only:
            seq += 1
            # `at` and `seq` go last, next to the frame's other changing fields, so that the frame compresses well.
            fields = ShownEvent({"type": event.type, **event.shown, "at": event.at, "seq": seq})
            if viewer and event.own and viewer in event.own and not blind:
                fields.update(event.own[viewer])
            shown.append(fields)
    return shown
