"""Idempotency keys: the receipts by which a retry is told from a new command."""

import base64
from dataclasses import dataclass, field
from hashlib import blake2b

import orjson

from ...engine.declare.messages import Grant, Outcome
from ...engine.declare.refusals import KeyReused, invalid
from ...engine.declare.units import HOST
from ...engine.table.state import Table
from ...schemas.commands import Parsed
from ...store.format import Receipt
from .tokens import granted_holder, holders

KEYS_PER_CALLER = 64
MIN_KEY_WITHOUT_TOKEN = 22
MAX_KEY = 255
NO_TOKEN = ""
"""The holder under whom the keys of callers without a token are filed."""


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(blake2b(data, digest_size=15).digest()).decode()


def checked_key(key: object, field: str, has_token: bool) -> str | None:
    if key is None:
        return None
    if not isinstance(key, str) or not 0 < len(key) <= MAX_KEY:
        raise invalid(field, f"Must be a string of 1 to {MAX_KEY} characters.")
    if not has_token and len(key) < MIN_KEY_WITHOUT_TOKEN:
        raise invalid(
            field, f"Without a token it must be random, and at least {MIN_KEY_WITHOUT_TOKEN} characters: use a UUID."
        )
    return key


def write_receipt(holder: str, key: str, parsed: Parsed, outcome: Outcome = None) -> Receipt:
    command = orjson.dumps((parsed.command.route.name, parsed.given), option=orjson.OPT_SORT_KEYS)
    return Receipt(holder, digest(key.encode()), digest(command), outcome)


@dataclass(slots=True)
class Receipts:
    by_holder: dict[str, dict[str, Receipt]] = field(default_factory=dict)

    def file(self, receipt: Receipt) -> None:
        filed = self.by_holder.setdefault(receipt.holder, {})
        filed[receipt.key] = receipt
        if len(filed) > KEYS_PER_CALLER:
            del filed[next(iter(filed))]

    def earlier(self, table: Table, attempt: Receipt) -> Receipt | None:
        """The receipt of which this attempt is a retry."""
        receipt = self.by_holder.get(attempt.holder, {}).get(attempt.key)
        if receipt is None or (attempt.holder == NO_TOKEN and _issued_to(receipt) not in holders(table)):
            return None
        if receipt.command != attempt.command:
            raise KeyReused("This idempotency key was used for another command. Make a new key for each.")
        return receipt

    def forget_withdrawn(self, table: Table) -> None:
        working = holders(table)
        joins = self.by_holder.get(NO_TOKEN, {})
        self.by_holder = {name: filed for name, filed in self.by_holder.items() if name in working}
        self.by_holder[NO_TOKEN] = {key: receipt for key, receipt in joins.items() if _issued_to(receipt) in working}


def _issued_to(receipt: Receipt) -> str:
    """The holder of the token that a command without one was answered with."""
    return granted_holder(receipt.outcome) if isinstance(receipt.outcome, Grant) else HOST.value
