"""The Chromium of an older TV, over the DevTools protocol. It comes inside Qt: see `make old-browsers`."""

import base64
import itertools
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from tests.browser.devices import PATIENCE_MS
from tests.browser.windows import Window
from tests.support import programs
from tests.support.processes import Process, until

_BROWSER = """
from {qt}.QtCore import QUrl
from {qt}.QtWebEngineWidgets import QWebEngineView
from {qt}.QtWidgets import QApplication
application = QApplication(["browser"])
view = QWebEngineView()
view.resize(1280, 720)
view.load(QUrl("about:blank"))
view.show()
application.exec()
"""
_MOUSE = {"pointerDown": "mousePressed", "pointerUp": "mouseReleased"}


class OldChromium(Window):
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        message = json.loads(self.socket.recv(PATIENCE_MS / 1000))
        assert "result" in message, message
        return message["result"]

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def go(self, url):
        self.run("window.isOldPage = true")
        self.send("Page.navigate", url=url)
        until(lambda: self.run("!window.isOldPage && document.readyState === 'complete'"), what=url)

    def run(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def act(self, kind, actions):
        move, *presses = actions
        for press in presses:
            pressed = _MOUSE[press["type"]]
            self.send("Input.dispatchMouseEvent", type=pressed, x=move["x"], y=move["y"], button="left", clickCount=1)

    def type(self, keys):
        """Only into a field: a key event from the protocol crashes Qt's renderer."""
        self.send("Input.insertText", text=keys)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


@contextmanager
def old_chromium(folder, version):
    packages = Path(sys.prefix, "browsers", f"chromium-{version}")
    if not packages.exists():
        programs.missing(f"needs Chromium {version}, which `make old-browsers` installs")
    process = Process(folder)
    settings = {
        "HOME": str(folder),
        "PYTHONPATH": str(packages),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{process.port}",
    }
    qt = "PyQt6" if (packages / "PyQt6").exists() else "PyQt5"
    process.spawn([sys.executable, "-c", _BROWSER.format(qt=qt)], os.environ | settings)

    def pages():
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{process.port}/json") as answer:
            return json.load(answer)

    try:
        until(lambda: process.answers(b"GET /json HTTP/1.1\r\n\r\n", b"HTTP/1.1 200"), 90, "Chromium to start")
        with connect(until(pages)[0]["webSocketDebuggerUrl"], proxy=None, max_size=None, ping_interval=None) as socket:
            browser = OldChromium(socket)
            assert f"Chrome/{version}." in browser.run("navigator.userAgent")
            yield browser
    finally:
        process.kill()
