"""Sit a strategy at a table, and play a game."""

import argparse
import signal
from contextlib import ExitStack, suppress
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from .common import KEY_HELP, fail, operators_key

# Other modules are imported inside functions: `spoons serve` loads this module too, and gevent must patch `ssl` and
# threading before they load.
if TYPE_CHECKING:
    from ..client import Client, Strategy, View
    from ..engine.declare.units import Level

MATCH = "match:"
LEAVING_SECONDS = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the service, such as http://127.0.0.1:8000")
    parser.add_argument("code", metavar="CODE", help="a room code, or match:spoons or match:spit for a quick match")
    parser.add_argument("--players", type=int, metavar="N", help="seats in a quick match (4 for Spoons)")
    parser.add_argument("--pool", metavar="NAME", help="in a quick match, meet only those who name the same pool")
    parser.add_argument(
        "--strategy", default="expert", help="easy, standard, expert (the default), file.py:function or exec:COMMAND"
    )
    parser.add_argument("--name", help="the player's name (Bot, or Expert bot and the like)")
    parser.add_argument("--stay", action="store_true", help="play rematches too, until the table closes")
    # The operator's key is sent only with this flag, since SPOONS_API_KEYS may be meant for another service.
    parser.add_argument("--use-key", action="store_true", help="sit down with the operator's key")
    parser.epilog = f"A strategy of your own moves at Standard's pace. {KEY_HELP} See docs/bots.md."


def run(arguments: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as cleanup:
            return _run(arguments, cleanup)
    except KeyboardInterrupt:
        return 130


def _run(arguments: argparse.Namespace, cleanup: ExitStack) -> int:
    from ..bots.loading import LoadError, level_named, load
    from ..bots.program import Program
    from ..bots.strategies import StrategyFault
    from ..bots.watchdog import watched
    from ..client import Refused, SpoonsError

    level = level_named(arguments.strategy)
    plays: Level | Strategy
    try:
        key = operators_key() if arguments.use_key else None
        plays = level or cleanup.enter_context(load(arguments.strategy))
        sit_down = _find_match if arguments.code.lower().startswith(MATCH) else _join
        client = sit_down(arguments, f"{level.title()} bot" if level else "Bot", key)
    except (LoadError, SpoonsError, ValueError) as error:
        needs_key = isinstance(error, Refused) and error.code == "bad_key" and not arguments.use_key
        return fail(f"{error} Set SPOONS_API_KEYS, and add --use-key." if needs_key else str(error), 2)
    cleanup.callback(_leave, arguments.url, client)
    try:
        _play(client, watched(plays) if isinstance(plays, Program) else plays, arguments.stay)
    except StrategyFault as fault:
        return fail(fault.report(arguments.strategy), 1)
    except SpoonsError as error:
        return fail(str(error), 1)
    return 0


def _find_match(arguments: argparse.Namespace, usual_name: str, key: str | None) -> "Client":
    from ..client import Client

    name, game = arguments.name or usual_name, arguments.code.lower().removeprefix(MATCH)
    return Client.match(
        arguments.url, key=key, name=name, game=game, players=arguments.players, pool=arguments.pool or "", program=True
    )


def _join(arguments: argparse.Namespace, usual_name: str, key: str | None) -> "Client":
    from ..client import Client, Refused
    from ..engine.declare.units import GameName
    from ..games import GAMES

    for flag in ("players", "pool"):
        if getattr(arguments, flag) is not None:
            raise ValueError(f"--{flag} is for a quick match, such as match:spoons, and not for a room code.")
    with Client(arguments.url, arguments.code, key) as spectator:
        view = spectator.view
    game = GAMES.get(GameName(view["game"]))
    if game is None or game.scorekeeping(msgspec.convert(view["options"], game.types.options)):
        raise ValueError(f"A computer cannot play at table {view['id']}: its game or options need a person.")
    names = (usual_name if number == 1 else f"{usual_name} {number}" for number in count(1))
    while True:
        try:
            return Client.join(arguments.url, view["id"], arguments.name or next(names), program=True, key=key)
        except Refused as refusal:
            if refusal.code == "already_started":  # The service's advice is to sit out, for which there is no flag.
                raise ValueError(f"The game at {view['id']} has started. Seat the bot in the lobby.") from None
            if refusal.code != "name_taken" or arguments.name:
                raise


def _play(client: "Client", plays: "Level | Strategy", stay: bool) -> None:
    from ..bots.seated import SeatedBot
    from ..client import Refused, SpoonsError

    print(f"Seated at {client.code} as {_name(client.view, client.player)} ({client.player}).", flush=True)
    bot = SeatedBot(client, plays)
    try:
        while True:
            bot.wait_for_a_game()
            winners = [_name(client.view, winner) for winner in bot.play()]
            print(f"{' and '.join(winners) or 'Nobody'} won.", flush=True)
            if not stay:
                return
    except Refused as refusal:
        if refusal.code not in ("no_such_table", "bad_token"):
            raise
        if refusal.code == "bad_token" and client.view["match"]:
            raise SpoonsError("The match took the seat away, because the bot was out of touch too long.") from None
        if client.view["room"]["private"]:  # It answers 404 whether it has closed or the token has stopped working.
            print("The table was closed, or the host took the seat away.")
        else:
            print("The table was closed." if refusal.status == 404 else "The host took the seat away.")


def _name(view: "View", player_id: str | None) -> str:
    return next((player["name"] for player in view["players"] if player["id"] == player_id), "Nobody")


def _leave(url: str, client: "Client") -> None:
    """Leaves the table, so that nobody waits for the bot. Gives up quickly if the service is down."""
    from ..client import Client, SpoonsError

    client.close()
    with suppress(SpoonsError), Client(url, client.code, client.token, timeout=LEAVING_SECONDS, patience=0) as leaver:
        leaver.leave()
