"""Many games between the same entrants."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict

from ...engine.commands import OptionChanges, Setup
from ...engine.declarations import Fields
from ...engine.options import SharedOptions
from ...engine.refusals import Refusal
from ...engine.setup import choose_options
from ...engine.units import GameName
from ...games import GAMES
from .. import strategies
from .match import Abandoned, Entrant, Match
from .schedule import Fixture, fixtures
from .standings import Standing, best_first
from .watchdog import watched


class SetupError(Exception):
    """These games cannot be played as asked."""


class GameFailed(Exception):
    """The message is the whole report."""


def enter(names: Sequence[str]) -> list[Entrant]:
    """One entrant for each name. A name that is given twice is numbered."""
    entrants, totals, seen = [], Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        label = f"{name} #{seen[name]}" if totals[name] > 1 else name
        entrants.append(Entrant(label, strategies.level_named(name) or watched(strategies.load(name))))
    return entrants


def table_setup(game: str | None, preset: str | None, options: Fields) -> Setup:
    """The game and all its options, checked as the service checks them."""
    name = GameName((game or next(iter(GAMES))).lower())
    if name not in GAMES:
        raise SetupError(f"There is no game {game!r}. Choose {' or '.join(GAMES)}.")
    rules = GAMES[name]
    own = [option for option in rules.types.options.__struct_fields__ if option not in SharedOptions.__struct_fields__]
    if preset is not None and preset.lower() not in rules.presets:
        raise SetupError(f"{rules.title} has no preset {preset!r}. It has {', '.join(rules.presets) or 'none'}.")
    if unknown := options.keys() - own:
        raise SetupError(f"The arena has no option {min(unknown)!r} for {rules.title}. It has {', '.join(own)}.")
    try:
        asked = strategies.COMMANDS.read_opening({"game": name, "preset": preset, "options": options}).command
        assert isinstance(asked, Setup)
        chosen = choose_options(rules, {}, asked, [])
    except Refusal as refusal:
        raise SetupError(refusal.detail) from None
    if rules.why_not_seat("bot", chosen):
        raise SetupError("Computers cannot play with these options: they need people at a real table.")
    return Setup(name, options=OptionChanges(asdict(chosen)))


class Tournament:
    def __init__(
        self, entrants: Sequence[Entrant], setup: Setup, seed: int, players: int | None = None, equal_pace: bool = False
    ) -> None:
        """A table seats `players`, or else everyone who fits. With more entrants than that, each group plays."""
        game = GAMES[setup.game or next(iter(GAMES))]
        least, most = game.min_players, game.max_players
        self.players = max(min(len(entrants), most), least) if players is None else players
        if not least <= self.players <= most:
            seats = f"{least} to {most}" if least < most else least
            raise SetupError(f"{game.name.title()} seats {seats} players, not {self.players}.")
        if len(entrants) < self.players:
            raise SetupError(
                f"{self.players} seats need {self.players} strategies, and you gave {len(entrants)}. "
                "You may give one more than once."
            )
        self._entrants, self._setup, self._seed, self._equal_pace = entrants, setup, seed, equal_pace
        self._standings = {
            name: Standing(name, plays if isinstance(plays, str) and not equal_pace else strategies.PACE)
            for name, plays in entrants
        }

    def fixtures(self) -> Iterator[Fixture]:
        return fixtures(len(self._entrants), self.players, self._seed)

    def play(self, chosen: Iterable[Fixture]) -> list[Standing]:
        for fixture in chosen:
            seated = [self._entrants[place] for place in fixture.seats]
            self._standings[self._winner(fixture, seated).name].wins += 1
            for entrant in seated:
                self._standings[entrant.name].games += 1
        return best_first(self._standings.values())

    def _winner(self, fixture: Fixture, seated: list[Entrant]) -> Entrant:
        random.seed(f"{self._seed} {fixture.number}")  # So that a strategy which uses `random` repeats too.
        try:
            return Match(self._setup, seated, fixture.table_seed, fixture.code, self._equal_pace).play()
        except Abandoned as abandoned:
            seats = ", ".join(f"p{number} {entrant.name}" for number, entrant in enumerate(seated, 1))
            report = abandoned.fault.report(
                abandoned.entrant.name,
                f"It was game {fixture.number} of seed {self._seed}, with sandbox seed {fixture.table_seed}: {seats}.",
                f"To play that game alone, add: --seed {self._seed} --only {fixture.number}",
            )
            raise GameFailed(report) from abandoned
