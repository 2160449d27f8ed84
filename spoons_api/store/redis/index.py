"""The index of tables, from which their lists are read.

A table's listing is stored with its log, in `meta`. The node that wrote the listing then copies it to the index. If
that node dies first, a reminder has another do so.

A stored listing is the line `POSITION PLACE LIST...`, and then its body.
"""

from collections.abc import Mapping, Sequence

from ..base import Index, Listing, Page, StoreError
from .client import Call, Client, Script
from .keys import key

_PUT, _PAGE = Script("put_listing"), Script("page")
INDEX_TAG = "index"
_PARTS = ("listings", "lists")


def encode(table: str, position: int, listing: Listing) -> bytes:
    return " ".join((str(position), listing.place(table), *listing.lists)).encode() + b"\n" + listing.body


class RedisIndex(Index):
    def __init__(self, client: Client) -> None:
        self._client = client

    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        rows = self._client.ask(_PAGE(INDEX_TAG, _PARTS, name, cursor or "~", limit + 1))
        return Page.of([(place.decode(), body) for place, body in rows], limit)

    def put(self, listings: Mapping[str, bytes]) -> None:
        self._client.run([_PUT(INDEX_TAG, _PARTS, table, listing, 1) for table, listing in listings.items()])

    def relist(self, tables: Sequence[str]) -> set[str]:
        """Makes the index agree with these tables, even those that have gone. Returns the tables that were done."""
        asked = [Call(table, ("HGET", key(table, "meta"), "listing")) for table in tables]
        found = zip(tables, self._client.run(asked, confirmed=True), strict=True)
        listings = {table: listing or b"" for table, listing in found if not isinstance(listing, StoreError)}
        puts = [_PUT(INDEX_TAG, _PARTS, table, listing, 0) for table, listing in listings.items()]
        replies = zip(listings, self._client.run(puts, confirmed=True), strict=True)
        return {table for table, reply in replies if not isinstance(reply, StoreError)}
