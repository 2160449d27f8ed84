"""A TCP relay between two loopback ports, which misbehaves on demand."""

import multiprocessing
import socket
import threading
from contextlib import suppress
from multiprocessing.managers import BaseManager


class Relay:
    def __init__(self, target_port):
        self.target_port = target_port
        """Changing it affects new connections only, as a changed DNS record does."""
        self.replies_dropped = 0
        self._trigger = None
        self._muted = False
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"

    def drop_reply_to(self, request_part, times=1):
        """The next requests that hold these bytes arrive, and their connections are cut in place of a reply."""
        self._trigger = [request_part] * times

    def mute(self):
        """Requests arrive, and every reply vanishes."""
        self._muted = True

    def hold(self):
        """Requests wait in the relay until it heals, even if their sender has given up."""
        self._flowing.clear()

    def heal(self):
        self._trigger, self._muted = None, False
        self._flowing.set()

    def cut(self):
        _hang_up(*self._sockets.copy())

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        _hang_up(self._listener)
        self._listener.close()
        self.cut()
        self.heal()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self.target_port)) as target:
            for end in (client, target):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._sockets.add(client)
            doomed = threading.Event()
            replies = threading.Thread(target=self._pass_replies, args=(target, client, doomed), daemon=True)
            replies.start()
            with suppress(OSError):
                self._pass_requests(client, target, doomed)
            _hang_up(client, target)
            replies.join()
            self._sockets.discard(client)

    def _pass_requests(self, client, target, doomed):
        while data := client.recv(65536):
            self._flowing.wait()
            with suppress(IndexError):  # Another connection took the last one.
                if (trigger := self._trigger) and trigger[0] in data:
                    trigger.pop()
                    doomed.set()
            target.sendall(data)

    def _pass_replies(self, target, client, doomed):
        with suppress(OSError):
            while data := target.recv(65536):
                if doomed.is_set() or self._muted:
                    self.replies_dropped += 1
                    if doomed.is_set():
                        break
                    doomed.set()  # A later reply on this connection would be taken for this one.
                else:
                    client.sendall(data)
        _hang_up(client, target)


class _RemoteRelay(Relay):
    def __init__(self, target_port):
        super().__init__(target_port)
        self.__enter__()

    def read(self, attribute):
        return getattr(self, attribute)


class RelayProcess(BaseManager):
    """Its `relay(port)` runs in another process: sharing an interpreter with busy clients would slow every reply."""

    def __init__(self):
        super().__init__(ctx=multiprocessing.get_context("spawn"))


RelayProcess.register("relay", _RemoteRelay)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
