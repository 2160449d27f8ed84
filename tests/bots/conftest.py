import sys

import pytest

from spoons_api.cli.main import main
from tests.bots.relay import Relay


@pytest.fixture
def relay(server):
    with Relay(server.port) as running:
        yield running


@pytest.fixture
def arena(capfd, monkeypatch, tmp_path):
    """Runs the command in a folder where `bot.py` holds `source`, and in one process unless told otherwise."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def run(*arguments, source=""):
        (tmp_path / "bot.py").write_text(source)
        with pytest.raises(SystemExit) as exit_:
            main(["arena", "--jobs", "1", *arguments])
        return exit_.value.code, *capfd.readouterr()

    return run
