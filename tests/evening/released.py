"""An evening that the first release played and stored. To record it, with that release's `spoons` command:

python -m tests.evening.released PATH/TO/spoons
"""

import json
import lzma
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path

from tests.evening.desks import REAL, as_request
from tests.evening.paper import Night
from tests.support.processes import Server

STORE = Path(__file__).with_name("released.sqlite.xz")
TABLE = Path(__file__).with_name("released.json")
WORD = "OX"


def play(send):
    """Returns the same evening on paper."""
    night = Night(WORD)

    def arrive():
        night.arrive()
        send("join", name=f"Guest {night.arrivals}", guest=True)

    def leave(player):
        night.leave(player)
        send("leave", player=player)

    def report(loser, correct=False):
        night.report(night.rounds_dealt, loser, "no_spoon", correct)
        send("report", round=night.rounds_dealt, loser=loser, correct=correct)

    def rounds(*losers):
        for loser in losers:
            if not night.game:
                night.start()
                send("start")
            elif not night.game.in_play:
                night.deal(night.rounds_dealt + 1)
                send("deal")
            report(loser)

    def rematch():
        night.rematch(night.number)
        send("rematch")

    for _ in range(4):
        arrive()
    rounds("p1", "p1", "p2", "p2", "p3", "p4", "p4")
    report("p3", correct=True)  # Game 1 changes hands.
    rematch()
    rounds("p4", "p4", "p3", "p3")
    leave("p2")  # Game 2 ends between two rounds, where the release indexed no entry.
    rematch()
    rounds("p1")
    rematch()  # Game 3 is given up.
    arrive()
    rounds("p1", None, "p3")
    arrive()
    report("p4", correct=True)
    rounds("p1", "p5")
    leave("p3")
    rounds("p4")
    return night


def record(spoons):
    keep = {"keep_seconds": 10**9, "keep_finished_seconds": 10**9}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, (spoons, "serve"), {"PYTHONPATH": ""}, **keep) as server,
    ):
        connection = HTTPConnection("127.0.0.1", server.port)

        def call(method, path, body, **headers):
            connection.request(method, path, json.dumps(body), headers)
            answer = connection.getresponse()
            text = answer.read()
            assert answer.status < 300, text
            return json.loads(text or "null")

        opened = call("POST", "/v1/tables", {"options": REAL | {"word": WORD}})
        table = {"id": opened["table"]["id"], "host": opened["host_token"]}

        def send(command, **fields):
            method, path, body = as_request(command, fields)
            call(method, f"/v1/tables/{table['id']}/{path}", body, Authorization=f"Bearer {table['host']}")

        play(send)
        connection.close()
        server.process.terminate()
        server.process.wait()
        STORE.write_bytes(lzma.compress(Path(folder, "spoons.db").read_bytes()))
    TABLE.write_text(json.dumps(table) + "\n")


if __name__ == "__main__":
    record(sys.argv[1])
