"""Headers that are wrong, and the ones by which proxies speak."""

import itertools
import re
import socket
from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spoons_api.engine.declare.refusals import NotFound
from spoons_api.web.routes.qr import MOST_BYTES, qr_svg
from tests.support import raw
from tests.support.api import Api
from tests.support.keys import KEY
from tests.support.processes import Server

NAMES = (
    *("Host", "Origin", "Authorization", "Idempotency-Key", "Cookie", "Accept", "Expect", "Range", "If-Range"),
    *("If-Modified-Since", "If-Unmodified-Since", "If-None-Match", "If-Match", "Cache-Control"),
    *("Content-Type", "Content-Length", "Transfer-Encoding", "Upgrade", "Connection"),
    *(f"Sec-WebSocket-{name}" for name in ("Key", "Version", "Protocol", "Extensions")),
    *(f"X-Forwarded-{name}" for name in ("For", "Host", "Proto", "Prefix")),
)
ODD_VALUES = (
    *("", "xn--a", "[1:2]", "a..b", "a:99999", "x" * 2600, "\xff", "-1", "9" * 4400, '"', ",,", "[]:1", "chunked"),
    *(f"Mon, 01 Jan {'9' * 20} 00:00:00 GMT", f"1 Jan 2020 00:00 +{'9' * 20}", f"bytes={'9' * 4400}-", "Bearer \xe9"),
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    origins = "https://cards.example"
    with Server(tmp_path_factory.mktemp("headers"), trusted_proxies=2, cors_origins=origins, api_keys=KEY) as running:
        yield running
        assert 'File "' not in running.output, running.output


@pytest.fixture(scope="module")
def requests(server):
    path = Api(server.port).open().path
    plain = ("POST /v1/tables", f"GET {path}", "GET /", "GET /static/connection.js")
    operators = ("GET /v1/admin/tables?limit=1", {"Host": "test", "Authorization": f"Bearer {KEY}"})
    return [*((line, {"Host": "test"}) for line in plain), operators, (f"GET {path}/stream", raw.HANDSHAKE)]


def status(server, line, headers):
    with raw.connect(server.port) as connection:
        connection.sendall(raw.head(line, headers))
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as answer:
            return int(answer.readline().split()[1])


def test_no_odd_value_of_any_header_is_a_server_error(server, requests):
    failed = [
        (line, name, value[:30])
        for (line, headers), name, value in itertools.product(requests, NAMES, ODD_VALUES)
        if status(server, line, headers | {name: value}) >= 500
    ]
    assert failed == []


_TEXT = st.text(st.characters(max_codepoint=255, exclude_characters="\r\n"), max_size=20)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from(NAMES), _TEXT | st.sampled_from(ODD_VALUES), max_size=3))
def test_nor_is_any_mix_of_them(server, requests, odd):
    assert max(status(server, line, headers | odd) for line, headers in requests) < 500


@pytest.mark.parametrize("host", ["xn--a", "[1:2]", "x" * 2600, "a b", "a/b", "a:99999"], ids=lambda host: host[:9])
def test_a_table_is_not_opened_under_a_host_that_is_none(api, host):
    assert api.request("POST", "/v1/tables", headers={"Host": host}).problem == (400, "bad_request")


def test_an_address_too_long_for_a_qr_code_is_a_404_and_the_longest_that_fits_is_drawn():
    """Such an address can come only from the operator's setting, or from a table that an earlier version stored."""
    with pytest.raises(NotFound):
        qr_svg("http://" + "x" * (MOST_BYTES - 6))
    assert qr_svg("http://" + "x" * (MOST_BYTES - 7)).startswith(b"<svg")


@pytest.mark.parametrize(
    ("forwarded", "root"),
    [
        ({"Proto": "https, http", "Host": "cards.example, inner:80"}, "https://cards.example"),
        ({"Proto": "https", "Host": "cards.example"}, "https://cards.example"),
        ({"Proto": "http, https, http", "Host": "forged, [::1]:8443, inner"}, "https://[::1]:8443"),
        ({"Host": "cards.example", "Prefix": "/games/spoons/"}, "http://cards.example/games/spoons"),
        ({"Proto": "gopher", "Host": "cards.example", "Prefix": "//evil.example"}, "http://cards.example"),
    ],
)
def test_the_outermost_trusted_proxy_says_where_people_join(api, forwarded, root):
    opened = api.request("POST", "/v1/tables", headers={f"X-Forwarded-{k}": text for k, text in forwarded.items()})
    code = opened["table"]["id"]
    assert opened["table"]["join_url"] == f"{root}/join/{code}"
    assert urljoin(root, opened.headers["Location"]) == f"{root}/v1/tables/{code}"


@pytest.mark.parametrize("page", ["/", "/join/BCDFGH", "/join/BCDFGH/", "/docs", "/docs/"])
def test_a_pages_links_stay_under_whatever_prefix_it_is_served_at(api, page):
    links = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', api.request("GET", page).body)
    paths = [urljoin(f"/spoons{page}", link) for link in links]
    assert paths and all(path.startswith("/spoons/") for path in paths)
    assert api.request("GET", paths[-1].removeprefix("/spoons")).status == 200


@pytest.mark.parametrize("path", ["/metrics/", "//metrics", "/metrics%2F", "/metrics//"])
def test_metrics_have_one_path(server, path):
    assert status(server, f"GET {path}", {"Host": "test"}) == 404
