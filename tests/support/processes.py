"""Real servers for tests and benchmarks: the service under gunicorn, and Redis. All on loopback."""

import itertools
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from . import programs

SPOONS = (sys.executable, "-m", "spoons_api", "serve")
_FIRST_PORT = 10_000 + os.getpid() % 50 * 400
_ports = itertools.cycle(range(_FIRST_PORT, _FIRST_PORT + 400))


def free_port():
    """From this process's own block: a port that the system hands out could be taken before a server starts on it."""
    for port in itertools.islice(_ports, 400):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port is free")


def until(condition, seconds=20, what="the condition"):
    """Waits for something that happens in real time, and returns it."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Process:
    """A process group that logs to a file, and can be killed and started again on the same port."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log = self.folder / f"output-{self.port}.log"
        self.process = None

    def spawn(self, argv, env=None):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                argv, cwd=self.folder, env=env, stdout=log, stderr=subprocess.STDOUT, start_new_session=True
            )

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=10)

    def answers(self, question, expected):
        assert self.process.poll() is None, f"the process exited:\n{self.output}"
        with suppress(OSError), self.connect() as connection:
            connection.sendall(question)
            return connection.recv(4096).startswith(expected)

    @property
    def output(self):
        return self.log.read_text()

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        if self.process and self.process.returncode is None:
            self.signal(signal.SIGKILL)
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *exception):
        self.kill()


class Server(Process):
    """`spoons serve`. Keyword arguments are settings; rates are off unless one turns them on."""

    def __init__(self, folder, command=SPOONS, env=None, **settings):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command
        settings = {"rate_limits": "off", "port": self.port, **settings}
        self.env = {name: text for name, text in os.environ.items() if not name.startswith("SPOONS_")}
        self.env |= {f"SPOONS_{name.upper()}": str(value) for name, value in settings.items()}
        self.env |= {"TMPDIR": str(self.folder), **(env or {})}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile the whole package.

    def start(self):
        self.spawn(self.command, self.env)
        until(lambda: self.answers(b"GET /healthz HTTP/1.0\r\n\r\n", b"HTTP/1.0 200"), 60, "the server to start")
        return self


class Redis(Process):
    """Durable as the deployment page asks, with an append-only file that is synced always. `options` override that."""

    def __init__(self, folder, *options, env=None):
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}"
        self.options = options
        self.env = os.environ | (env or {})

    @staticmethod
    def program():
        return shutil.which("redis-server") or shutil.which("valkey-server")

    @property
    def command(self):
        durable = ("--appendonly", "yes", "--appendfsync", "always")
        return [self.program(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *durable, *self.options]

    def start(self):
        self.spawn(self.command, self.env)
        until(lambda: self.answers(b"PING\r\n", b"+PONG"), 30, "Redis to start")
        return self


class ValkeyOverTls(Redis):
    """Valkey with a self-signed certificate, which its `url` trusts. It takes no plain connection."""

    def __init__(self, folder):
        super().__init__(folder)
        self.certificate, key = self_signed(self.folder)
        self.url = f"rediss://127.0.0.1:{self.port}?ssl_ca_certs={self.certificate}"
        self.options = ("--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no")
        self.options += ("--tls-cert-file", str(self.certificate), "--tls-key-file", str(key))

    @staticmethod
    def program():
        return programs.require("valkey-server")

    def connect(self):
        tls = ssl.create_default_context(cafile=self.certificate)
        return tls.wrap_socket(super().connect(), server_hostname="127.0.0.1")


def self_signed(folder):
    """Makes a certificate for 127.0.0.1, and returns its file and its key's."""
    certificate, key = folder.absolute() / "certificate.pem", folder.absolute() / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=loopback"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([programs.require("openssl"), *request.split(), *files], check=True, capture_output=True)
    return certificate, key
