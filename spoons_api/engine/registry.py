"""Registers the games that a service plays, and refuses a game whose events could not be stored and read back.

The log names an event only by its `type`, and reading the log calls the evolver for that type. Without these checks, a
clash of types or a missing evolver would show only when the event first happens, or after the next restart.
"""

from collections.abc import Iterator

from .declare.messages import Event
from .evolve import shared_events
from .game import Game, Games
from .table import events

_WITH_A_FORM_IN_EACH_GAME = (
    *(events.RoundDealt, events.RoundEnded, events.ResultCorrected, events.ScoreSet),
    *(events.PlayerJoined, events.PlayerReturned),
)
"""The shared events that a game may subclass. The subclass keeps the shared event's `type`."""


class BadGame(TypeError):
    """Raised for a game that is declared wrongly. The message names the class, and says what to change."""


def by_name(*games: Game) -> Games:
    """Checks each game, and returns the games by name. The first is the default."""
    registered = {game.name: game for game in games}
    with_evolvers = {kind for game in games for kind in game.evolvers}
    for game in games:
        if registered[game.name] is not game:
            raise BadGame(f"Two games are named {game.name!r}.")
        if faults := [*_events_without_evolvers(game, with_evolvers), *_wrong_types(game)]:
            raise BadGame(f"{game.title} cannot be registered. {' '.join(faults)}")
    return registered


def _subclasses(kind: type[Event]) -> Iterator[type[Event]]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def _events_without_evolvers(game: Game, with_evolvers: set[type[Event]]) -> Iterator[str]:
    """Yields a message for each of the game's events that has no evolver.

    An event counts as the game's if it is declared in the game's package, or in the same module as one of the events
    in `game.evolvers`.
    """
    package = f"{type(game).__module__}."
    modules = {kind.__module__ for kind in game.evolvers} - {events.__name__}
    for kind in _subclasses(Event):
        is_own = kind.__module__ in modules or f"{kind.__module__}.".startswith(package)
        is_base = not kind.type and kind.__subclasses__()
        if is_own and not is_base and kind not in with_evolvers:
            yield f"The event `{kind.__name__}` has no evolver: add one to `evolvers`."


def _wrong_types(game: Game) -> Iterator[str]:
    stored_as = {kind.type: kind for kind in shared_events()} | {events.TableOpened.type: events.TableOpened}
    for kind in game.evolvers:
        name = kind.__name__
        parent: type[Event] = next(base for base in kind.__bases__ if issubclass(base, Event))
        other = stored_as.get(kind.type, kind)
        is_form = parent in _WITH_A_FORM_IN_EACH_GAME
        if not kind.type:
            yield f"`{name}` has no `type`, since a name that ends in `Event` marks a base class: rename the class."
        elif kind.type == parent.type and not is_form and parent.__module__ != events.__name__:
            yield _stored_as(kind, parent)
        elif other is not kind and not (is_form and other is parent):
            yield _stored_as(kind, other)
        stored_as[kind.type] = kind


def _stored_as(kind: type[Event], other: type[Event]) -> str:
    return f"`{kind.__name__}` would be stored as {kind.type!r}, as `{other.__name__}` is: give it a `type` of its own."
