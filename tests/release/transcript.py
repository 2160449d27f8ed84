"""Steps taken at one table over the public API, and their answers in a form that is the same in every run."""

import http.client
import json
import re
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

SETTINGS = {"heartbeat_seconds": 3600, "durable": "off"}
HEADERS = ("Content-Type", "Location", "Idempotent-Replayed", "WWW-Authenticate")
MOMENT = re.compile(r"(?<=:)\d{13}\b")
KEPT_UNTIL = re.compile(r'(?<="kept_until":)\d+')


class Visit(ExitStack):
    """A step is a method's name and its arguments. In answers, the room code reads `<code>`, a token reads as its
    holder (`<host>`, `<p2>`, then `<p2'>`), and a moment counts from the table's opening."""

    def __init__(self, port, code=None, tokens=(), opened_at=0):
        super().__init__()
        self.port, self.code, self.tokens, self.opened_at = port, code, dict(tokens), opened_at
        self._sockets = {}
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.callback(self._http.close)

    def take(self, step):
        return getattr(self, step[0])(*step[1:])

    def request(self, who, method, path, body, key):
        """`~` in the path is the table. A body that is a string is sent as it stands."""
        headers = {"Host": "spoons.test"}
        if who:
            headers["Authorization"] = f"Bearer {self.tokens.get(who, who)}"
        if key:
            headers["Idempotency-Key"] = key
        data = json.dumps(body) if isinstance(body, dict) else body
        self._http.request(method, path.replace("~", f"/v1/tables/{self.code}"), data and data.encode(), headers)
        response = self._http.getresponse()
        text = response.read().decode()
        is_json = response.headers.get_content_type().endswith("json")
        if is_json and 'token"' in text and response.status < 300:
            self._learn(json.loads(text))
        shown = {name: response.headers[name] for name in HEADERS if name in response.headers}
        return {
            "status": response.status,
            "headers": self._read(json.dumps(shown)),
            "body": self._read(text) if is_json else None,
        }

    def hello(self, socket, who, fields):
        url = f"ws://127.0.0.1:{self.port}/v1/tables/{self.code}/stream"
        self._sockets[socket] = self.enter_context(connect(url, proxy=None, max_size=None, max_queue=None))
        return self.send(socket, {"type": "hello", "token": self.tokens.get(who, who), **fields})

    def send(self, socket, frame):
        """The frames that have come since last time, up to the answer to this one or the close."""
        connection, frames = self._sockets[socket], []
        with suppress(ConnectionClosed):  # What came before the close can still be read.
            connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        is_hello = isinstance(frame, dict) and frame["type"] == "hello"
        try:
            while not frames or not (is_hello or frames[-1]["type"] in ("reply", "heartbeat")):
                frames.append(self._read(connection.recv(30)))
        except ConnectionClosed as closed:
            frames.append({"type": "close", "code": closed.rcvd and closed.rcvd.code})
        return frames

    def _learn(self, body):
        if self.code is None:
            self.code, self.opened_at = body["table"]["id"], body["table"]["now"]
        for holder, token in (("host", body.get("host_token")), (body.get("player"), body.get("token"))):
            if token and token not in self.tokens.values():
                while holder in self.tokens:
                    holder += "'"
                self.tokens[holder] = token

    def _read(self, text):
        if 'token"' in text:
            for holder, token in self.tokens.items():
                text = text.replace(token, f"<{holder}>")
        if self.code:
            text = text.replace(self.code, "<code>")
        text = KEPT_UNTIL.sub("0", text)
        return json.loads(MOMENT.sub(lambda moment: str(int(moment[0]) - self.opened_at), text))
