"""What a call can raise."""


class SpoonsError(Exception):
    """What every error from the service or the network has in common."""


class Refused(SpoonsError):
    """The service said no, and nothing changed. `code` is stable; `errors` names the fields of a 422."""

    def __init__(self, status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None) -> None:
        super().__init__(status, code, detail, errors)
        self.status, self.code, self.detail, self.errors = status, code, detail, errors or {}

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})"


class Unreachable(SpoonsError):
    """No usable answer came in time. A command may or may not have been carried out."""
