"""The errors that all games share. A class's name, in snake case, is its error code in the API."""

from typing import ClassVar

from .fields import snake_case


class Refusal(Exception):
    """A command or request that is turned down. `detail` tells the caller what to do."""

    code: ClassVar[str]
    status: ClassVar[int]

    def __init_subclass__(cls, status: int = 409) -> None:
        if Refusal in cls.__bases__:  # A subclass of a specific refusal keeps that refusal's code.
            cls.code, cls.status = snake_case(cls.__name__), status

    def __init__(self, detail: str, errors: dict[str, list[str]] | None = None, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.detail, self.errors, self.retry_after = detail, errors, retry_after


class BadJson(Refusal, status=400): ...


class BadRequest(Refusal, status=400): ...


class BadToken(Refusal, status=401): ...


class BadKey(Refusal, status=401): ...


class HostOnly(Refusal, status=403): ...


class OpenerOnly(Refusal, status=403): ...


class PlayersOnly(Refusal, status=403): ...


class NoSuchTable(Refusal, status=404):
    def __init__(self, table_id: str = "") -> None:
        super().__init__("No table has this room code. Check it: it may have closed or expired.")
        self.table_id = table_id


class NoSuchPlayer(Refusal, status=404): ...


class NoSuchRound(Refusal, status=404): ...


class NoSuchTransfer(Refusal, status=404): ...


class NotFound(Refusal, status=404): ...


class MethodNotAllowed(Refusal, status=405): ...


class TooSlow(Refusal, status=408): ...


class NotAllowed(Refusal): ...


class TableFull(Refusal): ...


class TableLocked(Refusal): ...


class HostPresent(Refusal): ...


class PlayerPresent(Refusal): ...


class AlreadyStarted(Refusal): ...


class NameTaken(Refusal): ...


class TooFewPlayers(Refusal): ...


class NotPlaying(Refusal): ...


class Paused(Refusal): ...


class WrongRound(Refusal): ...


class PlayerOut(Refusal): ...


class RoundOver(Refusal): ...


class RoundNotOver(Refusal): ...


class CardNotHeld(Refusal): ...


class TooSoon(Refusal): ...


class TooFarBehind(Refusal, status=410): ...


class TooLarge(Refusal, status=413): ...


class Invalid(Refusal, status=422): ...


class KeyReused(Refusal, status=422): ...


class RateLimited(Refusal, status=429): ...


class InternalError(Refusal, status=500): ...


class StoreUnavailable(Refusal, status=503): ...


class TableDamaged(StoreUnavailable):
    """One table cannot be read, though the store is working."""


class ServerFull(Refusal, status=503): ...


SHARED_REFUSALS = tuple(Refusal.__subclasses__())


def invalid(field: str, message: str) -> Invalid:
    return Invalid(f"{field}: {message}", {field: [message]})
