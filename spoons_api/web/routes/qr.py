"""Draws QR codes. A long URL takes 0.1 s, so never call these functions from the scheduler: every table would wait."""

import io
from base64 import b64encode
from functools import lru_cache, partial

import segno

from ...engine.declare.refusals import NotFound
from ...limits.cpu import in_thread

MOST_BYTES = 2331
"""The capacity of the largest QR code."""


def _draw(url: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(url, error="m").save(image, kind="svg", scale=8, light="white", xmldecl=False, omitsize=True)
    return image.getvalue()


def _svg(url: str) -> bytes:
    if len(url.encode()) > MOST_BYTES:
        raise NotFound("This table's `join_url` is too long for a QR code.")
    return in_thread(partial(_draw, url))


qr_svg = lru_cache(maxsize=256)(_svg)


def qr_data_uri(url: str) -> str:
    """Returns the QR code as a `data:` URI. It is not cached, since each transfer link is shown once."""
    return "data:image/svg+xml;base64," + b64encode(_svg(url)).decode()
