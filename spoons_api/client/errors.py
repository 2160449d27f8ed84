"""The exceptions that the client raises."""


class SpoonsError(Exception):
    """The base class of every error from the service or the network."""


class Refused(SpoonsError):
    """The service refused the request. `code` is a stable name for the reason; `errors` lists a 422's bad fields."""

    def __init__(self, status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None) -> None:
        super().__init__(status, code, detail, errors)
        self.status, self.code, self.detail, self.errors = status, code, detail, errors or {}

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})"


class Unreachable(SpoonsError):
    """No usable answer came in time. A command may or may not have been carried out."""
