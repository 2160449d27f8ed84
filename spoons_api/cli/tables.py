"""List or close the tables of a running service, as its operator."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, islice
from typing import TYPE_CHECKING, get_args

from ..engine.declare.units import Status
from .common import KEY_HELP, fail, operators_key, positive_integer

# The client is imported inside functions: `spoons serve` loads this module too, and gevent must patch `ssl` first.
if TYPE_CHECKING:
    from ..client import Api
    from ..client.types import Summary

PAGE = 100
ROW = "{:<8}{:<8}{:<10}{:<9}{:<18}{}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the service, such as http://127.0.0.1:8000")
    parser.add_argument("--game", help="list only this game's tables")
    parser.add_argument("--status", type=str.lower, choices=get_args(Status), help="list only these")
    parser.add_argument("--limit", type=positive_integer, metavar="N", help="list only the newest N")
    parser.add_argument("--json", action="store_true", help="list one JSON object a line")
    parser.add_argument("--close", nargs="+", action="extend", metavar="CODE", help="close these tables for good")
    parser.epilog = KEY_HELP


def run(arguments: argparse.Namespace) -> int:
    from ..client import Api, Refused, SpoonsError

    if arguments.close and (arguments.game or arguments.status or arguments.limit or arguments.json):
        return fail("--close takes room codes, and none of the flags of a list", 2)
    try:
        service = Api(arguments.url, operators_key(), patience=5)
    except ValueError as error:
        return fail(str(error), 2)
    try:
        if arguments.close:
            return max([_close(service, code) for code in arguments.close])
        _show(islice(_tables(service, arguments), arguments.limit), arguments.json)
    except SpoonsError as error:
        is_bad_key = isinstance(error, Refused) and error.code == "bad_key"
        return fail("the service does not take this key" if is_bad_key else str(error), 1)
    except BrokenPipeError:  # The reader, such as `head`, has exited. Keep Python's final flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _close(service: "Api", code: str) -> int:
    from ..client import Refused
    from ..runtime.lobby.room_codes import parse_room_code

    try:
        service.close_any_table(parse_room_code(code) or "-")
    except Refused as refusal:
        if refusal.code != "no_such_table":
            raise
        return fail(f"no table has the room code {code!r}", 1)
    print(f"Closed {code}")
    return 0


def _tables(service: "Api", arguments: argparse.Namespace) -> Iterator["Summary"]:
    cursor = None
    while True:
        page = service.list_all_tables(game=arguments.game, status=arguments.status, limit=PAGE, cursor=cursor)
        yield from page["tables"]
        if (cursor := page["next"]) is None:
            return


def _show(tables: Iterator["Summary"], as_json: bool) -> None:
    first = [*islice(tables, 1)]  # Fetch before printing the heading, in case the request is refused.
    if not as_json:
        print(ROW.format("CODE", "GAME", "STATUS", "PLAYERS", "OPENED (UTC)", "TITLE") if first else "No tables.")
    for table in chain(first, tables):
        print(json.dumps(table) if as_json else _row(table))
    sys.stdout.flush()


def _row(table: "Summary") -> str:
    opened = datetime.fromtimestamp(table["opened_at"] / 1000, UTC).strftime("%Y-%m-%d %H:%M")
    seats = f"{table['players']}/{table['max_players']}"
    # Anyone can choose a title, so escape control characters before they reach the operator's terminal.
    title = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in table["title"] or "")
    return ROW.format(table["id"], table["game"], table["status"], seats, opened, title).rstrip()
