"""Compresses messages with `permessage-deflate` (RFC 7692), without letting a frame's size reveal a player's cards.

Each frame is much like the last, so a compressor that remembers a few KiB sends a tenth of the bytes. But a frame's
size then shows what it has in common with earlier frames, and TLS does not hide sizes. Other players choose some of the
text that a socket is sent, such as names and `data`, and also the cards that they pass. So a player who can watch the
network could test guesses at a hand, as in the CRIME attack.

The compressor therefore never sees a card. DEFLATE allows stored blocks, which hold plain bytes, between compressed
blocks. Cards go in stored blocks, padded with spaces so that "9H" is as long as "10H". The compressor is fed the same
number of zero bytes instead, and its output for those is thrown away. That keeps its window aligned with the client's.
It never refers back to the zeros, because JSON has no zero byte. A frame's size is the same whatever the cards are.

Chat is sent uncompressed, so it never enters the window. So is a refusal, whose message may name cards.
"""

import re
import struct
import zlib
from functools import lru_cache
from typing import TYPE_CHECKING

from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

if TYPE_CHECKING:
    from zlib import _Compress

OFFER = ServerPerMessageDeflateFactory(client_no_context_takeover=True, compress_settings={"memLevel": 1})
"""The server's `permessage-deflate` parameters, which make a client compress each message separately.

A message's size then reveals nothing of earlier moves, and the server needs no decompressor for each socket.
`memLevel` only shrinks the compressor that the library makes during the handshake, which is never used.
"""

HISTORY_BYTES = 5000
"""A frame may refer back this many bytes plus its own length, so a large frame can reuse all of the previous one."""
MOST_WINDOW_BITS = 14
MOST_BYTES, MOST_SECRETS = 2**MOST_WINDOW_BITS, 64
"""A frame over either limit is sent uncompressed, to bound the time spent on it. A secret is a card, hand or rank."""

_CHAT, _REPLY, _ERROR = b'"type":"said"', b'{"type":"reply"', b'"error":'
# Matches the values of the fields `card`, `hand` and `four_of_a_kind`. The pattern starts with the "d" that ends all
# three names, since searching for a literal is several times faster than searching for alternatives.
_SECRET = re.compile(
    rb'd":(?:(?<="card":)|(?<="hand":)|(?<="four_of_a_kind":))(?:"(\w{1,3}")|\["(\w{2,3}"(?:,"\w{2,3}")*\]))'
)
_INFLATER = PerMessageDeflate(True, True, zlib.MAX_WBITS, zlib.MAX_WBITS)


def inflate(payload: bytes, most_bytes: int) -> bytes:
    """Decompresses a client's message. Raises PayloadTooBig beyond `most_bytes`, and ProtocolError for bad data."""
    return bytes(_INFLATER.decode(Frame(Opcode.TEXT, payload, rsv1=True), max_size=most_bytes).data)


def _deflate(compressor: "_Compress", text: bytes) -> bytes:
    """Compresses the text. The output ends by opening a stored (plain) block, whose length and data can be appended."""
    return (compressor.compress(text) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]


def _deflate_around_cards(text: bytes, history: bytes, window_bits: int) -> tuple[bytes | None, bytes]:
    """Returns the payload and the history for the next message. The payload is None if there are too many secrets."""
    secrets, blocks, done = [*_SECRET.finditer(text)], b"", 0
    if len(secrets) > MOST_SECRETS:
        return None, history
    history = history[-HISTORY_BYTES - len(text) :]
    compressor = zlib.compressobj(wbits=-window_bits, memLevel=5, strategy=zlib.Z_FIXED, zdict=history)
    seen = [history]
    for secret in secrets:
        # Pad each card to the length of a ten, the longest card.
        card, hand = secret.groups()
        cards = card.ljust(4) if card else hand.ljust(6 * hand.count(b",") + 5)
        before, size = text[done : secret.start(1 if card else 2)], len(cards)
        blocks += _deflate(compressor, before) + struct.pack("<HH", size, size ^ 0xFFFF) + cards
        _deflate(compressor, bytes(size))
        seen += before, bytes(size)
        done = secret.end()
    return blocks + _deflate(compressor, text[done:]), b"".join([*seen, text[done:]])


@lru_cache(maxsize=8)
def _deflate_alone(text: bytes, window_bits: int) -> bytes | None:
    """Compresses a message without reference to any other, so that a crowd of sockets can share the result."""
    payload, _ = _deflate_around_cards(text, b"", window_bits)
    return payload


class Deflater:
    """Compresses the messages of one socket.

    It keeps a history of the last few KiB that it compressed, with zeros for cards, and gives that to a new compressor
    for each message. Keeping the compressor would take several times the memory, and crowd the processor's cache.
    """

    __slots__ = ("_history", "_window_bits", "keeps_context")

    def __init__(self, agreed: PerMessageDeflate) -> None:
        self.keeps_context = not agreed.local_no_context_takeover
        """Whether a message may refer back to earlier ones. Once it is false, it must stay so."""
        self._window_bits = min(agreed.local_max_window_bits, MOST_WINDOW_BITS)
        self._history = b""

    def deflate(self, text: bytes) -> bytes | None:
        """Returns the payload of a compressed message, or None if this text must go uncompressed."""
        if len(text) > MOST_BYTES or _CHAT in text or (text.startswith(_REPLY) and _ERROR in text):
            return None
        if not self.keeps_context:
            return _deflate_alone(text, self._window_bits)
        payload, self._history = _deflate_around_cards(text, self._history, self._window_bits)
        return payload
