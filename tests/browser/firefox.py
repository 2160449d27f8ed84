"""Debian's Firefox, over WebDriver BiDi. Playwright drives only a build of its own, and Debian has no geckodriver."""

import itertools
import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.devices import PATIENCE_MS
from tests.browser.windows import Window
from tests.support import programs
from tests.support.processes import Process, free_port, until

# Remote control turns off updates and telemetry by itself. Anything else for the outside meets a closed local port.
_PREFERENCES = {"network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.ssl": "127.0.0.1"}


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE_MS / 1000)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, screen):
        """In the one window that there is, since Firefox takes seconds over each new one."""
        context = self.send("browsingContext.getTree")["contexts"][0]["context"]
        self.send("browsingContext.setViewport", context=context, viewport=screen["viewport"])
        window = FirefoxWindow(self, context)
        window.go(url)
        return window


class FirefoxWindow(Window):
    def __init__(self, firefox, context):
        self.firefox, self.context = firefox, context

    def go(self, url):
        self.firefox.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, expression):
        target = {"context": self.context}
        answer = self.firefox.send("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def act(self, kind, actions):
        self.firefox.send(
            "input.performActions", context=self.context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )


@contextmanager
def firefox(folder):
    program, process = programs.require("firefox-esr", "firefox"), Process(folder)
    nowhere = free_port()
    settings = _PREFERENCES | {"network.proxy.http_port": nowhere, "network.proxy.ssl_port": nowhere}
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(setting)[1:-1]});\n" for setting in settings.items())
    )
    process.spawn([program, "--headless", "--profile", folder, "--remote-debugging-port", str(process.port)])
    try:
        until(lambda: "WebDriver BiDi listening" in process.output, 90, "Firefox to start")
        with connect(f"ws://127.0.0.1:{process.port}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)
    finally:
        process.kill()
