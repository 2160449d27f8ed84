"""Serving an application that a test has put together."""

import sys

from .contract import ROOT
from .processes import Server


def serving(target, folder, **settings):
    """`target` is gunicorn's MODULE:NAME."""
    server = Server(folder, **settings)
    server.command = [sys.executable, "-m", "gunicorn", "-k", "spoons_api.web.worker.Worker", "--no-control-socket"]
    server.command += ["--pythonpath", ROOT, "-b", f"127.0.0.1:{server.port}", target]
    return server
