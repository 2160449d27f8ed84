"""Stands between a client and the real server, to keep its time and to make trouble."""

import http.client
import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

STEP_MS = 100
ONLY_AN_EVENT_ENDS_IT_MS = 20_000


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: dict = {}


class Relay:
    """A table opened through it gets a seed and a manual clock, which moves only while a long poll waits.

    So a whole game takes no real time, and comes out the same on any machine. `answer` may be replaced by
    any function of a request; where that gives None, the connection is dropped.
    """

    def __init__(self, port):
        self.port, self.now, self.requests, self.answer = port, 0, [], self.forward
        self.path = self.host_token = None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.relay = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def forward(self, request):
        if request.path == "/v1/tables":
            return self._open(request)
        query = parse_qs(urlsplit(request.path).query)
        if "wait" in query and self.host_token:
            return self._poll(request, query["after"][0], round(float(query["wait"][0]) * 1000))
        return self._send(request)

    def _open(self, request):
        body = json.loads(request.body or "{}")
        body["sandbox"] = {"seed": 1, "clock": "manual", **body.get("sandbox", {})}
        reply = self._send(request._replace(body=json.dumps(body).encode()))
        if reply.status == 201:
            opened = json.loads(reply.body)
            self.path, self.host_token = f"/v1/tables/{opened['table']['id']}", opened["host_token"]
            self.now = opened["table"]["now"]
        return reply

    def _poll(self, request, after, wait_ms):
        at_once, until = request._replace(path=f"{self.path}/events?after={after}"), self.now + wait_ms
        while True:
            reply = self._send(at_once)
            if reply.status != 200 or json.loads(reply.body)["events"] or self.now >= until:
                return reply
            step = {} if wait_ms >= ONLY_AN_EVENT_ENDS_IT_MS else {"advance_ms": min(STEP_MS, until - self.now)}
            view = self.as_host("POST", "clock", step)["table"]
            if view["status"] == "lobby":
                return self._send(request)
            self.now = view["now"]

    def as_host(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.host_token}"}
        reply = self._send(Request(method, f"{self.path}/{path}".rstrip("/"), headers, json.dumps(body or {}).encode()))
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    def bodies(self, move):
        return [json.loads(request.body) for request in self.requests if request.path.endswith(f"/{move}")]

    def history(self):
        """Every event of the game so far, with every card shown."""
        rounds = self.as_host("GET", "scorecard")["rounds"]
        return [event for round_ in rounds for event in self.as_host("GET", f"rounds/{round_['number']}")["events"]]

    def _send(self, request):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=45)) as connection:
            body = request.body if request.method != "GET" else None
            connection.request(request.method, request.path, body, request.headers)
            response = connection.getresponse()
            return Reply(response.status, response.read())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: self.headers[name] for name in ("Authorization", "Idempotency-Key") if name in self.headers}
        request = Request(self.command, self.path, headers, body)
        self.server.relay.requests.append(request)
        try:
            reply = self.server.relay.answer(request)
        except (OSError, http.client.HTTPException):
            reply = None
        if reply is None:
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    do_GET = do_POST = do_PATCH = do_DELETE = relay

    def log_message(self, *arguments):
        """Silent."""
