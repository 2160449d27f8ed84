"""Stores a receipt (the outcome) of each command with an idempotency key, so that a retry is not carried out twice."""

import base64
from dataclasses import dataclass, field
from hashlib import blake2b

import msgspec

from ...engine.declare.messages import Command, Move, Outcome
from ...engine.declare.refusals import KeyReused, invalid
from ...engine.declare.units import OPERATOR
from ...engine.table.state import Table
from ...store.record import ANY_COMMAND, Receipt
from .tokens import holders

MOVE_KEYS_KEPT = 64
OTHER_KEYS_KEPT = 1000
MIN_KEY_WITHOUT_TOKEN = 22
MAX_KEY = 255
NO_TOKEN = ""
"""Stands in for the token's holder in the receipts of callers who have no valid token."""


class Accepted(msgspec.Struct):
    command: Command
    outcome: Outcome
    replayed: bool
    """Whether this was a retry, so that the outcome is that of an earlier command with the same idempotency key."""
    events: int = 0
    """How many events the command caused."""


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


def new_receipt(holder: str, key: str, command: Command) -> Receipt:
    meaning = msgspec.json.encode((command.route.name, command.as_body()), order="sorted")
    return Receipt(holder, digest(key.encode()), digest(meaning), None, isinstance(command, Move))


@dataclass(slots=True)
class Receipts:
    """A table's receipts, by token holder and then by idempotency key, the oldest first.

    Moves' receipts are kept separately, since there are so many that they would soon evict the rest.
    """

    of_moves: dict[str, dict[str, Receipt]] = field(default_factory=dict)
    of_others: dict[str, dict[str, Receipt]] = field(default_factory=dict)

    def file(self, receipt: Receipt) -> None:
        filed = (self.of_moves if receipt.is_move else self.of_others).setdefault(receipt.holder, {})
        filed[receipt.key] = receipt
        if len(filed) > (MOVE_KEYS_KEPT if receipt.is_move else OTHER_KEYS_KEPT):
            del filed[next(iter(filed))]

    def find(self, holder: str, key_digest: str) -> Receipt | None:
        return self.of_moves.get(holder, {}).get(key_digest) or self.of_others.get(holder, {}).get(key_digest)

    def earlier(self, attempt: Receipt) -> Receipt | None:
        """Returns the receipt of the command that this attempt retries, or None if the idempotency key is new.

        Raises KeyReused if the key was used for a different command.
        """
        receipt = self.find(attempt.holder, attempt.key)
        if receipt and receipt.command not in (attempt.command, ANY_COMMAND):
            raise KeyReused("This idempotency key was used for another command. Make a new key for each.")
        return receipt

    def forget_withdrawn(self, table: Table) -> None:
        kept = {NO_TOKEN, OPERATOR.value, *holders(table)}
        self.of_moves = {name: filed for name, filed in self.of_moves.items() if name in kept}
        self.of_others = {name: filed for name, filed in self.of_others.items() if name in kept}
