"""Who was quicker: the one way in which every game decides it (R1 to R5)."""

from .guards import require_game_on, require_not_held
from .messages import Command, Event, Events, private
from .refusal import Refusal
from .table import AnyTable, Player, Press, Race

CREDIT_MS = 150
HUMAN_LIMIT_MS = 100
WINDOW_MS = 250
FUMBLE_MS = 1000


def stamp(elapsed: int, reaction_ms: int | None) -> int:
    claimed = elapsed if reaction_ms is None else min(max(reaction_ms, elapsed - CREDIT_MS), elapsed)
    return max(claimed, HUMAN_LIMIT_MS)


def names_another_round(table: AnyTable, command: Command) -> bool:
    """Whether a press is merely late (R4). Refuses one that no round could have prompted."""
    if table.rounds_dealt == 0:
        require_game_on(table)
    require_not_held(table)
    return table.round is None or command.args["round"] != table.round.number


def require_steady(player: Player) -> None:
    if player.fumbled_until is not None:
        raise Refusal("too_soon", "You fumbled less than a second ago. Wait for `fumble_over`.")


def standing(race: Race | None, player: str) -> str | None:
    press = race.press_of(player) if race else None
    if press is None:
        return None
    return "taken" if press.won else "queued"


def queue_press(table: AnyTable, player: Player, command: Command, event_type: str) -> Events:
    race: Race = table.current.race
    arrived = command.arrived - table.clock_offset
    press = {
        "stamp": stamp(arrived - race.started_at, command.args.get("reaction_ms")),
        "arrived": arrived,
        "window_ms": WINDOW_MS if race.window_closes_at is None else None,
    }
    yield private(event_type, player.id, press)


def fumble(player: Player) -> Events:
    yield private("fumbled", player.id, {"for_ms": FUMBLE_MS})


def recover(player: Player) -> Events:
    yield private("fumble_over", player.id)


def press_queued(table: AnyTable, event: Event) -> None:
    race: Race = table.current.race
    race.presses.append(Press(event.shown["player"], event.note("stamp"), event.note("arrived")))
    if event.note("window_ms") is not None:
        race.window_closes_at = table.clock + event.note("window_ms")
