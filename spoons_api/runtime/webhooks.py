"""Telling the operator's receiver what happens at tables, as Standard Webhooks.

A message is stored in the same write as the event that it tells of, and leaves the store's outbox once the receiver
has taken it. So a crash can repeat a delivery, but cannot lose one.
"""

import base64
import hmac
import logging
import ssl
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from string import punctuation
from urllib.parse import quote, unquote, urlsplit

import gevent
import msgspec
from gevent.event import Event
from gevent.pool import Pool

from .. import __version__
from ..settings import Settings
from ..store.base import Claim, Store, StoreError
from .faults import Faults, keep_running
from .metrics import Metrics
from .webhook_messages import Message

log = logging.getLogger("spoons")

ANSWER_SECONDS = 10
LEASE_MS = 15_000
LONGEST_PAUSE_MS = 600_000
GIVE_UP_MS = 86_400_000
DELIVERIES_AT_ONCE = 16
COMPLAIN_EVERY_SECONDS = 30


class Receiver:
    def __init__(self, url: str, key: bytes) -> None:
        self._key = key
        address = self._address = urlsplit(url)
        self._target = quote((address.path or "/") + (f"?{address.query}" if address.query else ""), safe=punctuation)
        self._tls = ssl.create_default_context() if address.scheme == "https" else None
        self._headers = {"Content-Type": "application/json", "User-Agent": f"spoons-api/{__version__}"}
        if address.username is not None:
            login = unquote(f"{address.username}:{address.password or ''}")
            self._headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"

    def post(self, message: Message) -> str | None:
        """Returns what went wrong, if anything. http.client follows no redirect, and uses no proxy."""
        body, timestamp = bytes(message.payload), str(int(time.time()))
        signature = hmac.digest(self._key, f"{message.id}.{timestamp}.".encode() + body, "sha256")
        headers = self._headers | {
            "webhook-id": message.id,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        host = self._address.netloc.rpartition("@")[2]
        try:
            with (
                gevent.Timeout(ANSWER_SECONDS, TimeoutError),
                closing(HTTPSConnection(host, context=self._tls) if self._tls else HTTPConnection(host)) as connection,
            ):
                connection.request("POST", self._target, body, headers)
                with connection.getresponse() as response:
                    return None if 200 <= response.status < 300 else f"it answered {response.status}"
        except (OSError, HTTPException, UnicodeError) as error:
            return type(error).__name__  # Its message could quote the URL, which may hold a secret.


class Webhooks:
    def __init__(self, settings: Settings, store: Store, metrics: Metrics, faults: Faults) -> None:
        self._receiver = Receiver(settings.webhook_url, settings.webhook_key)
        self._store, self._metrics, self._faults = store, metrics, faults
        self._deliveries = Pool(DELIVERIES_AT_ONCE)
        # Names are looked up in threads, which outlast a timeout. The store must still get one for its own.
        gevent.get_hub().threadpool.maxsize += 3 * DELIVERIES_AT_ONCE
        self._wake = Event()
        self._quiet_until = 0.0
        store.outbox.on_message = self._wake.set
        self._runner = keep_running(self._run_deliveries)

    def _run_deliveries(self) -> None:
        while True:
            self._deliveries.wait_available()
            self._wake.clear()
            try:
                for claim in self._store.outbox.claim(self._deliveries.free_count(), LEASE_MS):
                    self._deliveries.spawn(self._deliver, claim)
            except StoreError as error:
                self._faults.refusal("webhooks", error)
            self._wake.wait(1)

    def _deliver(self, claim: Claim) -> None:
        try:
            self._attempt(claim)
        except Exception as error:  # The message comes round again when its lease ends.
            self._faults.refusal("webhooks", error)
        self._wake.set()

    def _attempt(self, claim: Claim) -> None:
        message = msgspec.json.decode(claim.message, type=Message)
        fault, age_ms = self._receiver.post(message), self._store.running_time() - message.stored_at
        if fault is None:
            self._metrics.webhooks.labels("delivered").inc()
            self._metrics.webhook_delay.observe(age_ms / 1000)
            self._store.outbox.remove(claim)
        elif age_ms >= GIVE_UP_MS:
            self._metrics.webhooks.labels("given_up").inc()
            log.error("gave up on webhook %s: %s", message.id, fault)
            self._store.outbox.remove(claim)
        else:
            self._metrics.webhooks.labels("failed").inc()
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + COMPLAIN_EVERY_SECONDS
                log.warning("the webhook receiver is failing, and will be tried again: %s", fault)
            self._store.outbox.postpone(claim, pause_ms(claim.failures))

    def close(self) -> None:
        """Gives deliveries under way a moment. One that is cut short waits for its lease to end."""
        self._runner.kill()
        self._deliveries.join(0.5)
        self._deliveries.kill()


def pause_ms(earlier_failures: int) -> int:
    return min(1000 << min(earlier_failures, 20), LONGEST_PAUSE_MS)
