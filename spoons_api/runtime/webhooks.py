"""Posts stored webhook messages to the operator's URL, following the Standard Webhooks specification.

A message is added to the store's outbox in the same write as its event, and is removed only after the receiver has
accepted it, or after its retries have run out. So a crash can repeat a delivery, but cannot lose one.
"""

import base64
import hmac
import logging
import ssl
import time
from contextlib import closing
from datetime import UTC
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from string import punctuation
from typing import NamedTuple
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
DELIVERIES_AT_ONCE = 16
REST_AFTER_FAILURE_SECONDS = 1
"""How long a failed delivery holds its slot in the pool. This limits the CPU that a backlog of failures can use."""
COMPLAIN_EVERY_SECONDS = 30


class Failure(NamedTuple):
    reason: str
    retry_after_ms: int = 0


class Receiver:
    def __init__(self, url: str, keys: list[bytes]) -> None:
        self._keys = keys
        address = self._address = urlsplit(url)
        self._target = quote((address.path or "/") + (f"?{address.query}" if address.query else ""), safe=punctuation)
        self._tls = ssl.create_default_context() if address.scheme == "https" else None
        self._headers = {"Content-Type": "application/json", "User-Agent": f"spoons-api/{__version__}"}
        if address.username is not None:
            login = unquote(f"{address.username}:{address.password or ''}")
            self._headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"

    def post(self, message: Message) -> Failure | None:
        """Sends a message once, and returns the failure, or None on success. No redirect or proxy is followed."""
        body, timestamp = bytes(message.payload), str(int(time.time()))
        signed = f"{message.id}.{timestamp}.".encode() + body
        signatures = [base64.b64encode(hmac.digest(key, signed, "sha256")).decode() for key in self._keys]
        headers = self._headers | {
            "webhook-id": message.id,
            "webhook-timestamp": timestamp,
            "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
        }
        host = self._address.netloc.rpartition("@")[2]
        try:
            with (
                gevent.Timeout(ANSWER_SECONDS, TimeoutError),
                closing(HTTPSConnection(host, context=self._tls) if self._tls else HTTPConnection(host)) as connection,
            ):
                connection.request("POST", self._target, body, headers)
                with connection.getresponse() as response:
                    if 200 <= response.status < 300:
                        return None
                    retry_after = retry_after_ms(response.getheader("Retry-After", ""), time.time())
                    return Failure(f"it answered {response.status}", retry_after)
        except (OSError, HTTPException, UnicodeError) as error:
            # Only the error's type is reported, since its text could quote a secret in the URL.
            return Failure(type(error).__name__)


class Webhooks:
    def __init__(self, settings: Settings, store: Store, metrics: Metrics, faults: Faults) -> None:
        self._receiver = Receiver(settings.webhook_url, settings.webhook_keys)
        self._give_up_ms = settings.keep_finished_seconds * 1000
        self._store, self._metrics, self._faults = store, metrics, faults
        self._deliveries = Pool(DELIVERIES_AT_ONCE)
        # A DNS lookup keeps its thread even after a timeout. Add threads, so that the store always finds one free.
        gevent.get_hub().threadpool.maxsize += 3 * DELIVERIES_AT_ONCE
        self._wake, self._closing = Event(), Event()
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
        is_delivered = False
        try:
            is_delivered = self._attempt(claim)
        except Exception as error:  # The message is claimed again when its lease ends.
            self._faults.refusal("webhooks", error)
        if not is_delivered:
            self._closing.wait(REST_AFTER_FAILURE_SECONDS)
        self._wake.set()

    def _attempt(self, claim: Claim) -> bool:
        try:
            message = msgspec.json.decode(claim.message, type=Message)
        except ValueError:
            self._give_up(claim, f"of table {claim.table}", "the stored message is damaged")
            return False
        failure, age_ms = self._receiver.post(message), self._store.clock.running_time() - message.stored_at
        if failure is None:
            self._metrics.webhooks.labels("delivered").inc()
            self._metrics.webhook_delay.observe(age_ms / 1000)
            self._store.outbox.remove(claim)
        elif age_ms >= self._give_up_ms:
            self._give_up(claim, message.id, failure.reason)
        else:
            self._metrics.webhooks.labels("failed").inc()
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + COMPLAIN_EVERY_SECONDS
                log.warning("the webhook receiver is failing, and will be tried again: %s", failure.reason)
            asked_ms = min(failure.retry_after_ms, self._give_up_ms - age_ms)
            self._store.outbox.postpone(claim, max(pause_ms(claim.failures), asked_ms))
        return failure is None

    def _give_up(self, claim: Claim, name: str, reason: str) -> None:
        self._metrics.webhooks.labels("given_up").inc()
        log.error("gave up on webhook %s: %s", name, reason)
        self._store.outbox.remove(claim)

    def close(self) -> None:
        """Stops delivering, after waiting up to 0.5 s for deliveries under way. Unfinished ones are retried later."""
        self._runner.kill()
        self._closing.set()
        self._deliveries.join(0.5)
        self._deliveries.kill()


def pause_ms(earlier_failures: int) -> int:
    return min(1000 << min(earlier_failures, 20), LONGEST_PAUSE_MS)


def retry_after_ms(header: str, now: float) -> int:
    """Converts a `Retry-After` header, which holds seconds or a date, to a wait in ms. A malformed header gives 0."""
    try:
        if header.strip()[:1].isdigit() and ":" not in header:
            return round(float(header) * 1000)
        date = parsedate_to_datetime(header)
        return max(round((date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now) * 1000), 0)
    except (ValueError, OverflowError):
        return 0
