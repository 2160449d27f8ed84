"""Serves the web client: its compressed bundle, or its source files if they have changed since `make bundle`."""

import gzip
import hashlib
import logging
import mimetypes
import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from flask import Flask, Response, abort, request

log = logging.getLogger("spoons")

_PACKAGE = Path(__file__).parents[2]
_SOURCE, _BUNDLE = _PACKAGE / "static", _PACKAGE / "bundle"
_IS_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").exists()
_HASHED_FILES = {
    "main.js": _BUNDLE / "main.js",
    "main.css": _BUNDLE / "main.css",
    "compat/too-old.js": _SOURCE / "compat" / "too-old.js",
    "art/icon.svg": _SOURCE / "art" / "icon.svg",
}
"""The files that are served under hashed names, keyed by the /static/ path that index.html uses for each."""
_STATIC_LINK = re.compile('="/static/([^"]+)')
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


@dataclass(frozen=True)
class _File:
    """A file that is held in memory, and compressed once."""

    mimetype: str | None
    plain: bytes
    gzipped: bytes
    digest: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "_File":
        digest = hashlib.sha256(content).hexdigest()[:12]
        return cls(mimetypes.guess_type(name)[0], content, gzip.compress(content, mtime=0), digest)

    def response(self, is_immutable: bool = False) -> Response:
        takes_gzip = request.accept_encodings["gzip"] > 0
        response = Response(self.gzipped if takes_gzip else self.plain, mimetype=self.mimetype)
        if takes_gzip:
            response.content_encoding = "gzip"
        response.headers["Vary"] = "Accept-Encoding"
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if is_immutable else "no-cache"
        response.set_etag(self.digest, weak=True)
        response.make_conditional(request)
        return response


class _Client:
    """The web client's files, read into memory once."""

    def __init__(self) -> None:
        manifest = _BUNDLE / "sources.sha256"
        lines = [line.partition("  ") for line in manifest.read_text().splitlines()]
        hashes = {_SOURCE / path: digest for digest, _, path in lines}
        self._watched = [str(path) for path in (manifest, _SOURCE / "index.html", *_HASHED_FILES.values(), *hashes)]
        self._times = self._modification_times()
        is_bundled = all(_sha256(path) == digest for path, digest in hashes.items())
        if not is_bundled:
            log.warning("The web client's source has changed, and is served unbundled until `make bundle` is run.")
        files = _HASHED_FILES if is_bundled else {}
        self.files = {PurePosixPath(link).name: _File.of(link, path.read_bytes()) for link, path in files.items()}
        html = (_SOURCE / "index.html").read_text()
        self.pages = [self._page(html, "../" * depth) for depth in range(3)]
        """index.html for each depth of path: `/`, `/join/CODE` and `/join/CODE/`."""
        worker = (_BUNDLE if is_bundled else _SOURCE) / "service-worker.js"
        self.service_worker = _File.of(worker.name, worker.read_bytes())

    def _page(self, html: str, to_root: str) -> _File:
        """Returns index.html with relative links, so that the page works under any prefix that a proxy adds."""

        def link(found: re.Match[str]) -> str:
            name = PurePosixPath(found[1]).name
            is_hashed = found[1] in _HASHED_FILES and self.files
            return f'="{to_root}static/' + (f"{self.files[name].digest}~{name}" if is_hashed else found[1])

        return _File.of("index.html", _STATIC_LINK.sub(link, html).encode())

    def _modification_times(self) -> list[int | None]:
        return [_modified_at(path) for path in self._watched]

    def is_outdated(self) -> bool:
        return self._times != self._modification_times()


def _sha256(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None


def _modified_at(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except FileNotFoundError:
        return None


def add_web_client(app: Flask) -> None:
    """Adds the pages and the bundle. The unbundled source files are served by Flask's static route."""
    client = _Client()

    @app.get("/")
    @app.get("/join/<code>")
    def web_client(code: str = "") -> Response:
        nonlocal client
        if _IS_CHECKOUT and client.is_outdated():
            client = _Client()
        response = client.pages[min(request.path.count("/") - 1, 2)].response()
        response.headers.update(_PAGE_HEADERS)
        return response

    @app.get("/static/<digest>~<name>")
    def hashed_file(digest: str, name: str) -> Response:
        file = client.files.get(name) or abort(404)
        # During an upgrade, a page from one release can ask a node of another release for a file. The digests then
        # differ, so the file is served, but not as immutable.
        return file.response(is_immutable=digest == file.digest)

    @app.get("/service-worker.js")  # A service worker serves only the paths beside and below its own.
    def service_worker() -> Response:
        return client.service_worker.response()
