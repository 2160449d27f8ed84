"""Servers that do not wait as long as a real one would."""

import sys


def serve_hastily(constants, prelude=""):
    """A `command` for a Server. `constants` has new values by name, such as `runtime.webhooks.LEASE_MS`."""
    lines = ["from gevent import monkey; monkey.patch_all()"]
    for name, value in constants.items():
        module = f"spoons_api.{name.rpartition('.')[0]}"
        lines += [f"import {module}", f"spoons_api.{name}", f"spoons_api.{name} = {value!r}"]  # A wrong name fails.
    lines += [prelude, "from spoons_api.cli.main import main", "main(['serve'])"]
    return (sys.executable, "-c", "\n".join(lines))


PROMPT_REMINDERS = {"store.redis.appending.SETTLED_MS": 2000, "store.redis.reminders.HOLD_MS": 300}
