"""Bytes that a player's socket is sent for each pass, play or slide: with whole views, changes, or no views.

python -m benchmarks.view_bytes
"""

import json
import tempfile

from tests.bots.games import spit_strategy, spoons_strategy
from tests.support.api import Api
from tests.support.processes import Server

TABLES = {"Spoons, 4 players": ("spoons", 4), "Spoons, 8 players": ("spoons", 8), "Spit": ("spit", 2)}
STRATEGIES = {"spoons": spoons_strategy, "spit": spit_strategy}
VIEWS = (True, "changes", False)
MOVES = ("card_passed", "card_played", "card_slid")
ROUNDS = 3


def bytes_a_move(socket):
    """Over all that it has been sent."""
    socket.send(type="marker")  # Its refusal comes after all the rest.
    sent = moves = 0
    while (frame := json.loads(text := socket.connection.recv(20)))["type"] != "reply":
        if frame["type"] == "events":
            sent += len(text.encode())
            moves += sum(event["type"] in MOVES for event in frame["events"])
    return round(sent / moves)


def measure(api, game, players):
    """The player follows an example bot, among Standard computers."""
    sandbox = {"seed": 1, "clock": "manual"}
    table = api.open(1, game=game, bots=["standard"] * (players - 1), sandbox=sandbox)
    person = next(who for who in table.tokens if who != "host")
    sockets = [table.socket(person, views=views) for views in VIEWS]
    for socket in sockets:
        socket.next("snapshot")
    view = table.post("host", "start")["table"]
    while view["status"] != "finished" and view["round"]["number"] <= ROUNDS:
        seen = table.view(person)
        if seen["you"]["can"] and (move := STRATEGIES[game](seen)):
            table.post(person, move.pop("type"), round=seen["round"]["number"], **move).ok()
        view = table.advance()
    return [bytes_a_move(socket) for socket in sockets]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        print("| Table | Whole views | Changes | No views |\n| --- | --- | --- | --- |")
        for name, table in TABLES.items():
            print(f"| {name} | {' | '.join(map('{:,}'.format, measure(Api(server.port), *table)))} |")
