"""The legal changes of a table's status (rule T1).

`evolve` sets the status from `TRANSITIONS`, and nothing else sets it. The referee checks each new event against
`TRANSITIONS` too, so an illegal change is never stored. Stored events are not checked, since a log must always load.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..declare.messages import Event
from ..declare.units import Status
from .events import GameOver, GamePaused, GameResumed, GameStarted, Rematch, RulingEvent


class Transition(NamedTuple):
    before: tuple[Status, ...]
    after: Status


TRANSITIONS: Mapping[type[Event], Transition] = {
    GameStarted: Transition(("lobby",), "playing"),
    GamePaused: Transition(("playing", "paused"), "paused"),  # A host's pause can replace an idle pause.
    GameResumed: Transition(("paused",), "playing"),
    GameOver: Transition(("playing", "paused"), "finished"),
    RulingEvent: Transition(("finished",), "playing"),  # Only a correction that reopens a finished game.
    Rematch: Transition(("playing", "paused", "finished"), "lobby"),
}


def transition_of(event: Event) -> Transition | None:
    """Returns the change of status that an event makes, or None if it makes none."""
    if isinstance(event, RulingEvent):
        return TRANSITIONS[RulingEvent] if event.reopens else None
    return TRANSITIONS.get(type(event))
