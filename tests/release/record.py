"""Records what the service answers today. After a change that clients are meant to notice: `make recording`."""

import json
import lzma
import tempfile
from pathlib import Path

from tests.support.processes import Server

from .games import GAMES
from .refusals import REFUSALS
from .script import Script
from .transcript import SETTINGS, Visit

RECORDING = Path(__file__).with_name("answers.json.xz")
PLAYS = {play.__name__: play for play in (*GAMES, *REFUSALS)}


def answers(name, port):
    """Each step of a play, with its answer."""
    with Visit(port) as visit:
        script = Script(visit, seed=list(PLAYS).index(name) + 1)
        PLAYS[name](script)
    return json.loads(json.dumps([(step[:4], answer) for step, answer in script.steps]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, **SETTINGS) as server:
        recorded = {name: answers(name, server.port) for name in PLAYS}
    RECORDING.write_bytes(lzma.compress(json.dumps(recorded).encode()))
