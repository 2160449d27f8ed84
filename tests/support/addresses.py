"""Callers at addresses of their own, by way of a trusted proxy's header."""

import itertools

import pytest

from .api import Api, Socket

_numbers = itertools.count(1)


class From(Api):
    def __init__(self, port, address=None):
        super().__init__(port)
        self.headers = {"X-Forwarded-For": address or "198.51.{}.{}".format(*divmod(next(_numbers), 256))}

    def request(self, *args, headers=None, **kwargs):
        return super().request(*args, headers=self.headers | (headers or {}), **kwargs)

    def socket(self, table_path):
        return Socket(self.port, table_path, additional_headers=self.headers)


def allowed_before_refusal(ask):
    """How many go through, and the refusal. A slow machine gets more through, never fewer."""
    for allowed in range(2000):
        if (answer := ask()).status == 429:
            assert answer.body["code"] == "rate_limited"
            assert int(answer.headers["Retry-After"]) == answer.body["retry_after"] >= 1
            return allowed, answer
    pytest.fail("no limit was met")
