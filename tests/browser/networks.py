"""What can lie between a browser and the service."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def relay(server):
    """Stands in for `server`. Setting its `round_trip` (in seconds) or `blocks_websockets` counts at once."""
    network = SimpleNamespace(round_trip=0, blocks_websockets=False)
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        with suppress(OSError):
            while (data := await reader.read(65536)) and not (network.blocks_websockets and b"Sec-WebSocket" in data):
                loop.call_later(network.round_trip / 2, lambda data=data: writer.is_closing() or writer.write(data))
        await asyncio.sleep(network.round_trip / 2)
        writer.close()

    async def serve(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def listen():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
            network.port = listener.sockets[0].getsockname()[1]
            network.url = f"http://127.0.0.1:{network.port}"
            listening.set()
            await stop.wait()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(listen())

    listening, stop, thread = threading.Event(), asyncio.Event(), threading.Thread(target=run)
    thread.start()
    listening.wait()
    try:
        yield network
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
