"""What RFC 6455 asks of a text frame."""

import pytest
from websockets.frames import Opcode

from tests.support import raw


@pytest.mark.parametrize(
    "sent",
    [
        raw.frame(b'{"type": "ping", "id": "\xff"}'),
        raw.frame(b'{"type": "ping", "id": "\xed\xa0\x80"}' + b" " * 200),
        raw.frame(b'{"type": "ping"', fin=False) + raw.frame(b"}\xc3", Opcode.CONT),
    ],
    ids=["short", "long", "in fragments"],
)
@pytest.mark.parametrize("after_hello", [False, True])
def test_text_that_is_not_utf8_closes_the_socket_with_1007(api, sent, after_hello):
    client = raw.RawSocket(api.port, api.open().path)
    if after_hello:
        client.send(raw.frame({"type": "hello"}))
        client.next("snapshot")
        client.send(raw.frame(b'{"type": "ping", "id": "\xc3', fin=False) + raw.frame(b'\xa9"}', Opcode.CONT))
        client.next("heartbeat")
    client.send(sent)
    assert client.until_closed()[1] == 1007
