"""What all the clients share: the nodes, how to reach one, and how long anyone was kept waiting."""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import contextmanager

import msgspec
from websockets.exceptions import WebSocketException

ATTEMPT_SECONDS = 15
GIVE_UP_SECONDS = 90
SHUN_SECONDS = 0.25
CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Unavailable(Exception):
    """The server said to try again."""


class TooFarBehind(Exception):
    pass


RETRIED = (OSError, EOFError, TimeoutError, WebSocketException, Unavailable)


class Network:
    def __init__(self, ports, seed):
        self.ports = ports
        self.random = random.Random(seed)
        self.counts = Counter()
        self.table_ids = []
        self.waits = []
        """When each move, and each recovery of a stream, began and ended."""
        self.waiting_since = {}
        self._idle = {port: [] for port in ports}
        self._shunned_until = dict.fromkeys(ports, 0)

    @contextmanager
    def any_port(self):
        """A node that has just refused a connection is passed over for a moment, as a load balancer would."""
        now = time.monotonic()
        port = self.random.choice([port for port in self.ports if self._shunned_until[port] < now] or self.ports)
        try:
            yield port
        except ConnectionRefusedError:
            self._shunned_until[port] = time.monotonic() + SHUN_SECONDS
            raise

    @contextmanager
    def waiting(self):
        task = asyncio.current_task()
        self.waiting_since[task] = time.monotonic()
        yield
        self.waits.append((self.waiting_since.pop(task), time.monotonic()))

    async def persist(self, attempt):
        """Tries until there is an answer: at once a few times, as another node may be up, and then slowly."""
        give_up, failures = time.monotonic() + GIVE_UP_SECONDS, 0
        while time.monotonic() < give_up:
            try:
                async with asyncio.timeout(ATTEMPT_SECONDS):
                    return await attempt()
            except RETRIED:
                failures += 1
                self.counts["retries"] += 1
                is_hasty = failures < 4 * (len(self.ports) - 1)
                await asyncio.sleep(0.005 if is_hasty else self.random.uniform(0.05, 0.3))
        raise RuntimeError(f"no answer in {GIVE_UP_SECONDS} s")

    async def _exchange(self, request):
        """Connections are kept for the next request, as HTTP libraries keep them."""
        with self.any_port() as port:
            idle = self._idle[port]
            while idle and (idle[-1][0].at_eof() or idle[-1][1].is_closing()):
                idle.pop()[1].close()
            reader, writer = idle.pop() if idle else await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request)
            headers = await reader.readuntil(b"\r\n\r\n")
            length = CONTENT_LENGTH.search(headers)
            content = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        idle.append((reader, writer))
        return headers, content

    def hang_up(self):
        for idle in self._idle.values():
            while idle:
                idle.pop()[1].close()

    async def request_once(self, method, path, body=None, token=None, key=None):
        data = b"" if body is None else msgspec.json.encode(body)
        head = [f"{method} {path} HTTP/1.1", "Host: chaos", f"Content-Length: {len(data)}"]
        head += [f"Authorization: Bearer {token}"] * bool(token) + [f"Idempotency-Key: {key}"] * bool(key)
        headers, content = await self._exchange("\r\n".join([*head, "", ""]).encode() + data)
        status = int(headers.split()[1])
        if status == 503:
            raise Unavailable
        if status == 410:
            raise TooFarBehind
        if status >= 400 and status != 409:
            raise RuntimeError(f"{method} {path} answered {status}: {content.decode()}")
        self.counts["retries answered as replays"] += b"Idempotent-Replayed: true" in headers
        return msgspec.json.decode(content) if content else None

    async def request(self, *args, **kwargs):
        return await self.persist(lambda: self.request_once(*args, **kwargs))
