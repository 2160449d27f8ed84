"""The lists of tables in Redis.

A table's listing is stored atomically with its log entry, in the table's `meta` hash. The node then copies the listing
to the index, which may be on another shard. If the node dies first, a reminder makes another node copy it.

A stored listing is the line `POSITION SORT_KEY LIST...`, followed by the listing's body.
"""

from collections.abc import Mapping, Sequence

from ..base import Index, Listing, Page, StoreError
from .client import Call, Client, Script
from .keys import key

_PUT, _PAGE = Script("put_listing"), Script("page")
INDEX_TAG = "index"
_PARTS = ("listings", "lists")


def encode(table: str, position: int, listing: Listing) -> bytes:
    return " ".join((str(position), listing.sort_key(table), *listing.lists)).encode() + b"\n" + listing.body


class RedisIndex(Index):
    def __init__(self, client: Client) -> None:
        self._client = client

    def page(self, name: str, limit: int, cursor: str | None = None) -> Page:
        rows = self._client.ask(_PAGE(INDEX_TAG, _PARTS, name, cursor or "~", limit + 1))
        return Page.of([(sort_key.decode(), body) for sort_key, body in rows], limit)

    def put(self, listings: Mapping[str, bytes]) -> None:
        self._client.run([_PUT(INDEX_TAG, _PARTS, table, listing, 1) for table, listing in listings.items()])

    def relist(self, tables: Sequence[str]) -> set[str]:
        """Copies these tables' listings to the index, and removes deleted tables. Returns the tables that succeeded."""
        asked = [Call(table, ("HGET", key(table, "meta"), "listing")) for table in tables]
        found = zip(tables, self._client.run(asked, confirmed=True), strict=True)
        listings = {table: listing or b"" for table, listing in found if not isinstance(listing, StoreError)}
        puts = [_PUT(INDEX_TAG, _PARTS, table, listing, 0) for table, listing in listings.items()]
        replies = zip(listings, self._client.run(puts, confirmed=True), strict=True)
        return {table for table, reply in replies if not isinstance(reply, StoreError)}
