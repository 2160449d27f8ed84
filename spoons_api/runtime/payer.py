"""The address on whose behalf the running greenlet works. What a table's turn costs is charged to it."""

from contextvars import ContextVar

NOBODY = ""
PAYER: ContextVar[str] = ContextVar("payer", default=NOBODY)
