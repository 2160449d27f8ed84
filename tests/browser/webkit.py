"""WebKit, Safari's engine, over WebDriver. Debian's build needs a display, which `xvfb-run` gives it."""

import base64
import json
import os
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.browser.windows import Window
from tests.support import programs
from tests.support.processes import Process, until

_START_SECONDS = 90


class WebKit(Window):
    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=_START_SECONDS)) as connection:
            connection.request(method, self.session + path, json.dumps(body) if method == "POST" else None)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def resize(self, width, height):
        """Sizes the page. The window also holds a toolbar, which keeps it from being narrower than about 450 px."""
        toolbar = self.send("/window/rect", "GET")["height"] - self.run("innerHeight")
        self.send("/window/rect", width=width, height=height + toolbar)

    def go(self, url):
        self.send("/url", url=url)

    def run(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def act(self, kind, actions):
        self.send("/actions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot", "GET"))


@contextmanager
def webkit(folder):
    display = [programs.require("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x900x24"]
    driver, process = programs.require("WebKitWebDriver"), Process(folder)
    settings = {"HOME": str(folder), "TMPDIR": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    process.spawn([*display, driver, f"--port={process.port}"], os.environ | settings)
    try:
        until(lambda: process.answers(b"GET /status HTTP/1.0\r\n\r\n", b"HTTP/1."), _START_SECONDS, "WebKit's driver")
        yield WebKit(process.port)
    finally:
        process.kill()
