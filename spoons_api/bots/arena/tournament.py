"""Plays many arena games between the same entrants."""

import random
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from ...engine.declare.fields import Fields
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import GameName
from ...engine.rules.setup import choose_options
from ...engine.table.commands import OptionChanges, Setup
from ...engine.table.options import SharedOptions
from ...games import GAMES
from .. import strategies
from ..loading import level_named, load
from ..watchdog import watched
from .match import Abandoned, Entrant, Match
from .saving import saved_game
from .schedule import Fixture, fixtures
from .standings import Standing, best_first

_LIVE_ONLY_OPTIONS = set(SharedOptions.__struct_fields__) - {"min_move_ms", "min_reaction_ms"}
"""The options that the arena refuses. They concern lag and waiting for people, which the arena does not have."""


class SetupError(Exception):
    """These games cannot be played as asked."""


class GameFailed(Exception):
    """A game could not be finished. The message is the full report for the strategy's author."""


class Result(NamedTuple):
    """One game's players and winners, each as an index into the strategies on the command line."""

    seats: list[int]
    winners: list[int]


def table_setup(game: str | None, preset: str | None, options: Fields) -> Setup:
    """Returns the game and its full set of options, validated as the service would validate them."""
    name = GameName((game or next(iter(GAMES))).lower())
    if name not in GAMES:
        raise SetupError(f"There is no game {game!r}. Choose {' or '.join(GAMES)}.")
    rules = GAMES[name]
    own = [option for option in rules.types.options.__struct_fields__ if option not in _LIVE_ONLY_OPTIONS]
    if preset is not None and preset.lower() not in rules.presets:
        raise SetupError(f"{rules.title} has no preset {preset!r}. It has {', '.join(rules.presets) or 'none'}.")
    if unknown := options.keys() - own:
        raise SetupError(f"The arena has no option {min(unknown)!r} for {rules.title}. It has {', '.join(own)}.")
    try:
        asked = strategies.COMMANDS.read_opening({"game": name, "preset": preset, "options": options})
        assert isinstance(asked, Setup)
        chosen = choose_options(rules, {}, asked, [])
    except Refusal as refusal:
        raise SetupError(refusal.detail) from None
    if rules.scorekeeping(chosen):
        raise SetupError("Computers cannot play with these options: they need people at a real table.")
    return Setup(name, options=OptionChanges(asdict(chosen)))


def table_size(setup: Setup, entrants: int, asked: int | None) -> int:
    """Returns how many sit at each table: the number `asked` for, or else as many entrants as fit."""
    game = GAMES[setup.game or next(iter(GAMES))]
    least, most = game.min_players, game.max_players
    players = max(min(entrants, most), least) if asked is None else asked
    if not least <= players <= most:
        seats = f"{least} to {most}" if least < most else least
        raise SetupError(f"{game.title} seats {seats} players, not {players}.")
    if entrants < players:
        raise SetupError(
            f"{players} seats need {players} strategies, and you gave {entrants}. You may give one more than once."
        )
    return players


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """The games to play. Strategies are held by name, so that a tournament can be sent to other processes."""

    names: Sequence[str]
    setup: Setup
    players: int
    seed: int
    games: range
    """The numbers of the games to play."""
    batch_size: int
    """How many games to play before reloading the strategies. Fixed batches give the same results for any `--jobs`."""
    equal_pace: bool
    save_to: Path | None
    """Where to save the first game, if anywhere."""

    def batch_of(self, game: int) -> int:
        return (game - self.games.start) // self.batch_size

    def play(self, share: int = 0, shares: int = 1) -> Generator[Result, None, None]:
        """Plays this process's part of the games: the batches whose number modulo `shares` equals `share`."""
        scheduled = islice(fixtures(len(self.names), self.players, self.seed), self.games.start - 1, self.games[-1])
        for batch, games in groupby(scheduled, lambda fixture: self.batch_of(fixture.number)):
            if batch % shares != share:
                continue
            with ExitStack() as loaded:
                entrants = [
                    Entrant(label, level_named(name) or watched(loaded.enter_context(load(name))))
                    for label, name in zip(self._labels(), self.names, strict=True)
                ]
                for fixture in games:
                    yield self._play_game(fixture, entrants)

    def standings(self, results: Iterable[Result]) -> list[Standing]:
        paces = [(not self.equal_pace and level_named(name)) or strategies.PACE for name in self.names]
        rows = [Standing(label, pace) for label, pace in zip(self._labels(), paces, strict=True)]
        for result in results:
            for place in result.seats:
                rows[place].games += 1
                rows[place].wins += place in result.winners
        return best_first(rows)

    def how_to_repeat(self, game: int) -> str:
        return f"To play that game alone, add: --seed {self.seed} --only {game}"

    def _labels(self) -> list[str]:
        """Returns a label for each strategy. Repeated names get a number, as in `easy #2`."""
        totals = Counter(self.names)
        return [
            f"{name} #{self.names[: place + 1].count(name)}" if totals[name] > 1 else name
            for place, name in enumerate(self.names)
        ]

    def _play_game(self, fixture: Fixture, entrants: list[Entrant]) -> Result:
        seated = [entrants[place] for place in fixture.seats]
        random.seed(f"{self.seed} {fixture.number}")  # Makes strategies that use `random` repeatable.
        match = Match(self.setup, seated, fixture.table_seed, fixture.code, self.equal_pace)
        try:
            winners = match.play()
        except Abandoned as abandoned:
            self._save(fixture, match)
            seats = ", ".join(f"p{number} {entrant.name}" for number, entrant in enumerate(seated, 1))
            report = abandoned.fault.report(
                abandoned.entrant.name,
                f"It was game {fixture.number} of seed {self.seed}, with sandbox seed {fixture.table_seed}: {seats}.",
                self.how_to_repeat(fixture.number),
            )
            raise GameFailed(report) from abandoned
        self._save(fixture, match)
        return Result(fixture.seats, [entrants.index(winner) for winner in winners])

    def _save(self, fixture: Fixture, match: Match) -> None:
        if self.save_to and fixture.number == self.games.start:
            try:
                self.save_to.write_bytes(saved_game(match))
            except OSError as error:
                raise SetupError(f"Cannot write {self.save_to}: {error.strerror}.") from None
