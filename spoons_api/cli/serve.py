"""Run the service."""

import argparse
import errno
import importlib.util
import logging
import os
import resource
import shutil
import socket
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import segno

from ..settings import SettingError, Settings, misspelt
from ..store import open_store
from ..store.base import StoreError

FILES_FOR_OTHER_USES = 256
MOST_FILES_ON_MACOS = 10240
PORT_WAIT_SECONDS = 2
"""After a crash the old worker needs a moment to notice, and let go of the port."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (127.0.0.1)")
    parser.add_argument("--port", help="the port to listen on (8000)")
    parser.add_argument("--store", metavar="URL", help="sqlite:///spoons.db, or redis://HOST:PORT")
    parser.add_argument("--workers", metavar="N", help="processes (1); more than one needs Redis")
    parser.add_argument("--lan", action="store_const", const="on", help="let phones on the local network join")
    parser.epilog = "Each flag, and every limit, is also a SPOONS_* variable: see docs/settings.md."


def run(arguments: argparse.Namespace) -> int:
    flags = {name: text for name, text in vars(arguments).items() if text is not None}
    try:
        settings = Settings.read(os.environ, flags)
        if settings.lan and "host" not in flags and not os.environ.get("SPOONS_HOST"):
            settings = replace(settings, host="0.0.0.0")
        _check_store(settings)
        listener = _listen(settings)
        settings = replace(settings, port=listener.getsockname()[1])
        if settings.lan and not settings.public_url:
            settings = replace(settings, public_url=_url(settings.lan_address or _lan_address(), settings.port))
    except SettingError as error:
        print(f"spoons: {error}", file=sys.stderr)
        return 2
    logging.basicConfig(level=settings.log_level.upper(), format="%(asctime)s %(levelname)s [%(process)d] %(message)s")
    logging.getLogger("websockets").setLevel(logging.WARNING)  # Its debug lines are whole frames.
    for warning in misspelt(os.environ):
        logging.warning(warning)
    _serve(settings, listener)
    return 0


def _check_store(settings: Settings) -> None:
    """Redis is not asked here: a node must be able to start while Redis is down."""
    if settings.store.startswith("sqlite:"):
        try:
            open_store(settings.store).close()
        except StoreError as error:
            raise SettingError(f"SPOONS_STORE (--store): {error}") from error
    elif importlib.util.find_spec("redis") is None:
        raise SettingError("SPOONS_STORE (--store): Redis needs the redis extra: pip install 'spoons-api[redis]'")


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    give_up = time.monotonic() + PORT_WAIT_SECONDS
    while True:
        try:
            return socket.create_server((settings.host.strip("[]"), settings.port), family=family, backlog=4096)
        except (OSError, UnicodeError, TypeError) as error:
            code = getattr(error, "errno", None)
            if code != errno.EADDRINUSE or time.monotonic() > give_up:
                name = "SPOONS_PORT (--port)" if code in (errno.EADDRINUSE, errno.EACCES) else "SPOONS_HOST (--host)"
                raise SettingError(f"{name}: cannot listen on {settings.host}:{settings.port}: {error}") from error
            time.sleep(0.05)


def _lan_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # Sends nothing: it only asks which address the default route uses.
        except OSError as error:
            raise SettingError("--lan found no network. Set SPOONS_LAN_ADDRESS to this machine's address.") from error
        return str(probe.getsockname()[0])


def _url(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}" if ":" in host else f"http://{host}:{port}"


def _connection_limit(wanted: int) -> int:
    """Raises the open-file limit as far as is needed and allowed, and returns what then fits."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + FILES_FOR_OTHER_USES
    for attempt in (needed if hard == resource.RLIM_INFINITY else min(needed, hard), MOST_FILES_ON_MACOS):
        try:
            if soft != resource.RLIM_INFINITY and soft < attempt:
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                soft = attempt
            break
        except (ValueError, OSError):
            continue
    return wanted if soft == resource.RLIM_INFINITY else max(min(wanted, soft - FILES_FOR_OTHER_USES), 1)


def _announce(settings: Settings) -> None:
    url = _url(settings.host, settings.port)
    print(f"Spoons is listening on {url} (the API reference is at /docs)")
    if settings.lan:
        print(f"Phones on this network can join at {settings.public_url}")
        segno.make_qr(settings.public_url).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    sys.stdout.flush()


def _serve(settings: Settings, listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    config: dict[str, Any] = {
        "bind": f"fd://{listener.detach()}",
        "backlog": 4096,
        "workers": settings.workers,
        "worker_class": "spoons_api.web.worker.Worker",
        "worker_connections": _connection_limit(settings.max_connections),
        "keepalive": 75,
        "graceful_timeout": 4 + settings.stop_notice_ms // 1000,
        "control_socket_disable": True,
        "forwarded_allow_ips": "",  # Proxy headers are believed only by the `trusted_proxies` setting.
        "loglevel": "debug" if settings.log_level == "debug" else "warning",
        "post_worker_init": lambda worker: _announce(settings) if worker.age == 1 else None,
    }
    if settings.workers > 1:
        metrics_folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="spoons-metrics-")
        config["child_exit"] = _forget_worker
        config["on_exit"] = lambda server: shutil.rmtree(metrics_folder, ignore_errors=True)

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in config.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            # Only now: imported before gevent's patch, their locks would be real.
            from ..games import GAMES
            from ..web.app import create_app

            try:
                return create_app(settings, GAMES)
            except StoreError as error:
                print(f"spoons: SPOONS_STORE (--store): {error}", file=sys.stderr)
                sys.exit(Arbiter.APP_LOAD_ERROR)

    Application().run()


def _forget_worker(server: Any, worker: Any) -> None:
    """A dead worker's sockets and tables are gone. Its counters stay, so that totals never go back."""
    for gauges in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob(f"gauge_live*_{worker.pid}.db"):
        gauges.unlink()
