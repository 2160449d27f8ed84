"""Starts the service under gunicorn, for `spoons serve`."""

import errno
import os
import resource
import shutil
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import segno

from ..settings import SettingError, Settings
from ..store import open_store
from ..store.base import StoreError
from .common import fail
from .first_lines import start_log

FILES_FOR_OTHER_USES = 256
MOST_FILES_ON_MACOS = 10240
PORT_WAIT_SECONDS = 2
"""How long to wait for a busy port. After gunicorn's master crashes, its worker takes a moment to exit."""
KEEP_ALIVE_SECONDS = 75
KEEP_ALIVE_BEHIND_PROXY_SECONDS = 620
"""Longer than load balancers keep an idle connection (600 s at Google), so they never reuse one that is closing."""


def serve(flags: Mapping[str, str]) -> int:
    """Serves until a signal says to stop. Returns 2 if a setting is wrong."""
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
        return fail(error, 2)
    start_log(settings, os.environ)
    _run_gunicorn(settings, listener)
    return 0


def _check_store(settings: Settings) -> None:
    """Checks that a SQLite file opens. Redis is not checked, because a node must be able to start while it is down."""
    if settings.store.startswith("sqlite:"):
        try:
            open_store(settings.store).close()
        except StoreError as error:
            path = Path(settings.store.removeprefix("sqlite:///"))
            lacks_a_slash = not path.is_absolute() and not os.path.isdir(path.parent)
            hint = f". An absolute path takes four slashes: sqlite:////{path}" if lacks_a_slash else ""
            raise SettingError(f"SPOONS_STORE (--store): {error}{hint}") from error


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
            probe.connect(("192.0.2.1", 9))  # Sends no packet. It only selects the default route's address.
        except OSError as error:
            raise SettingError("--lan found no network. Set SPOONS_LAN_ADDRESS to this machine's address.") from error
        return str(probe.getsockname()[0])


def _url(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}" if ":" in host else f"http://{host}:{port}"


def _connection_limit(wanted: int) -> int:
    """Raises the open-file limit as far as needed and allowed. Returns how many connections then fit."""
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


def _run_gunicorn(settings: Settings, listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication
    from gunicorn.arbiter import Arbiter

    config: dict[str, Any] = {
        "bind": f"fd://{listener.detach()}",
        "backlog": 4096,
        "workers": settings.workers,
        "worker_class": "spoons_api.web.worker.Worker",
        "worker_connections": _connection_limit(settings.max_connections),
        "keepalive": KEEP_ALIVE_BEHIND_PROXY_SECONDS if settings.trusted_proxies else KEEP_ALIVE_SECONDS,
        "graceful_timeout": 4 + settings.stop_notice_ms // 1000,
        "control_socket_disable": True,
        "forwarded_allow_ips": "",  # The app handles proxy headers itself, by the `trusted_proxies` setting.
        "loglevel": "warning",  # At debug, gunicorn logs every connection, which drowns out our own lines.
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
            # Imported after gevent has patched threading, so that these modules' locks are gevent's.
            from ..games import GAMES
            from ..web.app import create_app

            try:
                return create_app(settings, GAMES)
            except StoreError as error:
                sys.exit(fail(f"SPOONS_STORE (--store): {error}", Arbiter.APP_LOAD_ERROR))

    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN

    class Master(Arbiter):  # type: ignore[misc]
        def handle_hup(self) -> None:
            """Stops on SIGHUP, as when the terminal closes. gunicorn's default is to reload and keep running."""
            if not under_nohup:
                self.handle_int()

    Master(Application()).run()


def _forget_worker(server: Any, worker: Any) -> None:
    """Deletes a dead worker's gauges from the metrics. Its counters are kept, so that totals never decrease."""
    for gauges in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob(f"gauge_live*_{worker.pid}.db"):
        gauges.unlink()
