"""No answer changes by accident. If one was meant to, tell the changelog, and run `make recording`."""

import json
import lzma

import pytest

from tests.support.processes import Server

from .record import PLAYS, RECORDING, answers
from .transcript import SETTINGS


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("recorded"), **SETTINGS) as server:
        yield server.port
        assert 'File "' not in server.output, server.output


@pytest.fixture(scope="module")
def recording():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))


@pytest.mark.parametrize("name", PLAYS)
def test_every_step_is_answered_as_recorded(name, port, recording):
    for found, recorded in zip(answers(name, port), recording[name], strict=True):
        assert found == recorded
