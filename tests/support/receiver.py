"""A webhook receiver on loopback, which checks each delivery with the Standard Webhooks library."""

import base64
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from .processes import until

SECRET = "whsec_" + base64.b64encode(b"a secret that only the tests use").decode()


@dataclass
class Delivery:
    path: str
    headers: Message
    body: bytes
    status: int | None
    at: float = field(default_factory=time.monotonic)

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def payload(self):
        return Webhook(SECRET).verify(self.body, dict(self.headers))


class Receiver:
    def __init__(self):
        self.deliveries = []
        self.status = 204
        """What it answers. With None it never does."""
        self.retry_after = None
        self._closed = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                delivery = Delivery(self.path, self.headers, body, receiver.status)
                receiver.deliveries.append(delivery)
                if delivery.status is None:
                    receiver._closed.wait()
                else:
                    self.send_response(delivery.status)
                    self.send_header("Location", "/elsewhere")
                    if receiver.retry_after:
                        self.send_header("Retry-After", receiver.retry_after)
                    self.end_headers()

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/hook?from=spoons"
        self.settings = {"webhook_url": self.url, "webhook_secret": SECRET}

    def taken(self, table_id):
        """The payloads of a table that it has accepted, each once."""
        accepted = {one.id: one.payload for one in list(self.deliveries) if one.status == 204}
        return [payload for payload in accepted.values() if payload["data"]["table"] == table_id]

    def taken_through(self, type_, table_id, seconds=20):
        until(lambda: type_ in [payload["type"] for payload in self.taken(table_id)], seconds, f"a {type_} webhook")
        return self.taken(table_id)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closed.set()
        self.server.shutdown()
        self.server.server_close()
