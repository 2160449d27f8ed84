"""Packing: compressing runs of old log entries into chunks. Both stores use this code.

A chunk is a list of entries in MessagePack, inside one Zstandard frame with a checksum. Chunks are stored, so every
later release must be able to read this format.
"""

from collections.abc import Iterable

import msgspec
import zstandard

from ..limits.cpu import yielding
from .base import DamagedTable, Entry

CHUNK_ENTRIES = 1000
CHUNK_BYTES = 256 * 1024
WORTH_PACKING_BYTES = 16 * 1024
LEVEL = 6

_ENTRIES = msgspec.msgpack.Decoder(list[Entry])


def next_chunk(entries: Iterable[Entry]) -> list[Entry]:
    """Returns as many leading entries as fit one chunk, or an empty list if they are too few to be worth packing."""
    taken: list[Entry] = []
    size = 0
    for entry in entries:
        taken.append(entry)
        size += len(entry.body)
        if size >= CHUNK_BYTES or len(taken) >= CHUNK_ENTRIES:
            return taken
    return taken if size >= WORTH_PACKING_BYTES else []


def compress(entries: list[Entry]) -> bytes:
    """Returns the chunk that holds these entries. It takes milliseconds, so call it in a thread."""
    return zstandard.ZstdCompressor(LEVEL, write_checksum=True).compress(msgspec.msgpack.encode(entries))


def decompress(chunk: bytes) -> list[Entry]:
    try:
        return _ENTRIES.decode(zstandard.decompress(chunk))
    except (zstandard.ZstdError, msgspec.DecodeError, MemoryError) as error:  # A damaged size can cause MemoryError.
        raise DamagedTable("a packed part of the log is damaged") from error


def entries_between(chunks: Iterable[bytes], first: int, last: int | None) -> list[Entry]:
    """Returns the chunks' entries from position `first` to `last`, in order. Yields to the event loop as it works."""
    found: list[Entry] = []
    for chunk in yielding(chunks):
        found += [one for one in decompress(chunk) if first <= one.position and (last is None or one.position <= last)]
    return sorted(found)
