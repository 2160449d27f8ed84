"""Bytes that a player's socket is sent for each pass, play or slide: with whole views, changes, or no views.

Each is given compressed, and then uncompressed.

python -m benchmarks.view_bytes
"""

import tempfile

from tests.bots.games import spit_strategy, spoons_strategy
from tests.support.api import Api
from tests.support.processes import Server
from tests.support.raw import OFFER, MeteredSocket

TABLES = {"Spoons, 4 players": ("spoons", 4), "Spoons, 8 players": ("spoons", 8), "Spit": ("spit", 2)}
STRATEGIES = {"spoons": spoons_strategy, "spit": spit_strategy}
VIEWS = (True, "changes", False)
MOVES = ("card_passed", "card_played", "card_slid")
ROUNDS = 3


def bytes_a_move(socket):
    """Divides the payloads of all that a socket has been sent by the moves in them."""
    moves = sum(text.count(f'"type":"{move}"'.encode()) for text in socket.texts for move in MOVES)
    return round(sum(socket.sizes) / moves)


def measure(api, game, players):
    """The player follows an example bot, among Standard computers."""
    sandbox = {"seed": 1, "clock": "manual"}
    table = api.open(1, game=game, bots=["standard"] * (players - 1), sandbox=sandbox)
    person = next(who for who in table.tokens if who != "host")
    sockets = [MeteredSocket(table, person, offer, views=views) for offer in (OFFER, None) for views in VIEWS]
    view = table.post("host", "start")["table"]
    while view["status"] != "finished" and view["round"]["number"] <= ROUNDS:
        seen = table.view(person)
        if seen["you"]["can"] and (move := STRATEGIES[game](seen)):
            table.post(person, move.pop("type"), round=seen["round"]["number"], **move).ok()
        view = table.advance()
        for socket in sockets:
            socket.catch_up()
    return [bytes_a_move(socket) for socket in sockets]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        print("| Table | Whole views | Changes | No views | Uncompressed: whole views | Changes | No views |")
        print("| --- " * 7 + "|")
        for name, table in TABLES.items():
            print(f"| {name} | {' | '.join(map('{:,}'.format, measure(Api(server.port), *table)))} |")
