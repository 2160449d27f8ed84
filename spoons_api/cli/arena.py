"""Play strategies against each other, with no server and on a virtual clock."""

import argparse
import json
import os
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path

from .common import fail, positive_integer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "strategies", nargs="+", metavar="STRATEGY", help="easy, standard, expert, file.py:function or exec:COMMAND"
    )
    parser.add_argument("--game", help="spoons (the default) or spit")
    parser.add_argument("--games", type=positive_integer, default=1000, metavar="N", help="how many to play (1000)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed gives the same games (1)")
    parser.add_argument("--players", type=positive_integer, metavar="N", help="seats at a table (everyone who fits)")
    parser.add_argument("--preset", help="classic, party or family")
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a table option, such as word=S for sudden death or wrap=false; may be repeated",
    )
    parser.add_argument("--equal-pace", action="store_true", help="give every player Standard's pace")
    parser.add_argument("--only", type=positive_integer, metavar="N", help="play only the game with this number")
    parser.add_argument(
        "--save", type=_json_file, metavar="FILE.json", help="save the first game played, for the web client to replay"
    )
    parser.add_argument(
        "--jobs",
        type=positive_integer,
        default=os.cpu_count() or 1,
        metavar="N",
        help="processes to use (one for each core)",
    )
    parser.add_argument(
        "--batch",
        type=positive_integer,
        default=25,
        metavar="N",
        help="games before each strategy is started afresh (25)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.epilog = "A strategy of your own moves at Standard's pace. See docs/arena.md."


def _json_file(text: str) -> Path:
    """Requires a .json name. The replay viewer needs one, and `--save my_bot.py` must not overwrite code."""
    if not text.lower().endswith(".json"):
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .json")
    return Path(text)


def _option(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    if value.isalpha() and value.lower() not in ("true", "false", "null"):
        return name, value
    try:
        return name, json.loads(value.lower())
    except ValueError:
        return name, value


def run(arguments: argparse.Namespace) -> int:
    # Imported late: `spoons serve` loads this module too, and gevent must patch threading before these load.
    from tqdm import tqdm

    from ..bots.arena.standings import as_table
    from ..bots.arena.tournament import GameFailed, SetupError, Tournament, table_setup, table_size
    from ..bots.arena.workers import results
    from ..bots.loading import LoadError

    games = range(arguments.only or 1, (arguments.only or arguments.games) + 1)
    try:
        setup = table_setup(arguments.game, arguments.preset, dict(arguments.option))
        tournament = Tournament(
            names=arguments.strategies,
            setup=setup,
            players=table_size(setup, len(arguments.strategies), arguments.players),
            seed=arguments.seed,
            games=games,
            batch_size=arguments.batch,
            equal_pace=arguments.equal_pace,
            save_to=arguments.save,
        )
        with (
            redirect_stdout(sys.stderr),  # Keep a strategy's prints out of the results on standard output.
            closing(results(tournament, arguments.jobs)) as coming,
            tqdm(coming, total=len(games), unit="game", leave=False, disable=None) as progress,
        ):
            standings = tournament.standings(progress)
    except (SetupError, LoadError, GameFailed) as error:
        return fail(error, 1 if isinstance(error, GameFailed) else 2)
    except KeyboardInterrupt:
        return 130
    played = {
        "game": setup.game,
        "options": setup.options,
        "players": tournament.players,
        "games": len(games),
        "seed": arguments.seed,
    }
    if arguments.json:
        print(json.dumps({**played, "standings": [standing.as_json() for standing in standings]}, indent=2))
    else:
        print(f"{str(setup.game).title()}: players {tournament.players}, games {len(games)}, seed {arguments.seed}")
        print(as_table(standings))
    return 0
