"""The stored form of a log entry. It is a promise: every released format must stay readable.

An entry is one JSON object. It begins with its format's number and a CRC-32 of all that follows, so that an earlier
release refuses it, and damage is noticed before anything is built on it.
"""

from zlib import crc32

import msgspec
from msgspec import Struct

from .base import DamagedTable
from .record import Record
from .upgrade import from_format_1

FORMAT = 3

_HEADING = b'{"format":%d,"crc":"%%08x",' % FORMAT
_HEADING_BYTES = len(_HEADING % 0)

encode = msgspec.json.Encoder().encode
_RECORDS = msgspec.json.Decoder(Record)


class _Numbered(Struct):
    format: int
    crc: object = None


def encode_record(record: Record) -> bytes:
    fields = encode(record)[1:]
    return _HEADING % crc32(fields) + fields


def decode(data: bytes) -> Record:
    try:
        if data[:_HEADING_BYTES] == _HEADING % crc32(data[_HEADING_BYTES:]):
            return _RECORDS.decode(data)
        found = msgspec.json.decode(data, type=_Numbered)
        if found.format == 1 and found.crc is None:
            return from_format_1(_RECORDS.decode(data))
    except (ValueError, KeyError, AttributeError):
        raise DamagedTable("an entry of the log is damaged") from None
    if found.format > FORMAT:
        raise DamagedTable(f"an entry has format {found.format}, and this version reads up to {FORMAT}: upgrade it")
    raise DamagedTable("an entry of the log is damaged")
