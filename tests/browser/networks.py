"""What can lie between a browser and the service."""

import asyncio
import threading
from contextlib import contextmanager, suppress

PACKET_BYTES = 1460


class Network:
    """A link whose settings count at once. All its connections share the bandwidth towards the browser."""

    round_trip = 0
    """In seconds. A new connection waits one out before it carries anything, as TCP's handshake does."""
    bytes_a_second = float("inf")
    blocks_websockets = False
    bytes_down = 0

    def __init__(self, server):
        self.server, self.loop = server, asyncio.new_event_loop()
        self._busy_until, self._browser_ends = 0, set()

    def hang_up(self):
        """Closes every connection, as the server does with one that is idle."""

        async def close():
            for writer in self._browser_ends:
                writer.close()

        asyncio.run_coroutine_threadsafe(close(), self.loop).result()

    async def serve(self, reader, writer):
        self._browser_ends.add(writer)
        with suppress(asyncio.CancelledError):  # The relay has stopped.
            await asyncio.sleep(self.round_trip)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.server.port)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        self._browser_ends.remove(writer)

    async def _carry(self, reader, writer):
        crossing = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(crossing, writer))
        with suppress(OSError):
            while (data := await reader.read(PACKET_BYTES)) and not (
                self.blocks_websockets and b"Sec-WebSocket" in data
            ):
                sent_at = self._send_down(len(data)) if writer in self._browser_ends else self.loop.time()
                crossing.put_nowait((sent_at + self.round_trip / 2, data))
        crossing.put_nowait((self.loop.time() + self.round_trip / 2, b""))
        await delivery

    def _send_down(self, size):
        """When a packet will have been sent, after those that are ahead of it."""
        self.bytes_down += size
        self._busy_until = max(self._busy_until, self.loop.time()) + size / self.bytes_a_second
        return self._busy_until

    async def _deliver(self, crossing, writer):
        while not writer.is_closing():
            arrives_at, data = await crossing.get()
            await asyncio.sleep(arrives_at - self.loop.time())
            if not data:
                writer.close()
            elif not writer.is_closing():
                writer.write(data)


@contextmanager
def relay(server):
    """A `Network` that stands in for `server`, with a `port` and a `url` of its own."""
    network = Network(server)

    async def listen():
        async with await asyncio.start_server(network.serve, "127.0.0.1", 0) as listener:
            network.port = listener.sockets[0].getsockname()[1]
            network.url = f"http://127.0.0.1:{network.port}"
            listening.set()
            await stop.wait()

    def run():
        with asyncio.Runner(loop_factory=lambda: network.loop) as runner:
            runner.run(listen())

    listening, stop, thread = threading.Event(), asyncio.Event(), threading.Thread(target=run)
    thread.start()
    listening.wait()
    try:
        yield network
    finally:
        network.loop.call_soon_threadsafe(stop.set)
        thread.join()
