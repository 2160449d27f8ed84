"""Encodes and decodes log entries. Every format that has been released must stay readable.

An entry is one JSON object. It begins with the format number, which makes an earlier release refuse the entry, and with
a CRC-32 of the remaining bytes, which reveals damage.
"""

from zlib import crc32

import msgspec
from msgspec import Struct

from .base import DamagedTable
from .record import Record
from .upgrade import from_format_1

FORMAT = 3

_HEADER = b'{"format":%d,"crc":"%%08x",' % FORMAT
_HEADER_BYTES = len(_HEADER % 0)

encode = msgspec.json.Encoder().encode
_RECORDS = msgspec.json.Decoder(Record)


class _Header(Struct):
    format: int
    crc: object = None


def encode_record(record: Record) -> bytes:
    fields = encode(record)[1:]
    return _HEADER % crc32(fields) + fields


def decode(data: bytes) -> Record:
    try:
        if data[:_HEADER_BYTES] == _HEADER % crc32(data[_HEADER_BYTES:]):
            return _RECORDS.decode(data)
        found = msgspec.json.decode(data, type=_Header)
        if found.format == 1 and found.crc is None:
            return from_format_1(_RECORDS.decode(data))
    except (ValueError, KeyError, AttributeError):
        raise DamagedTable("an entry of the log is damaged") from None
    if found.format > FORMAT:
        raise DamagedTable(f"an entry has format {found.format}, and this version reads up to {FORMAT}: upgrade it")
    raise DamagedTable("an entry of the log is damaged")
