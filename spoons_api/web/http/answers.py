"""What each kind of command is answered with."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, NotRequired, TypedDict

from ...engine.messages import Answer, Grant, Outcome
from ...engine.units import HOST, PlayerId
from ...runtime import access
from ...runtime.live import LiveTable
from ...runtime.rendering import EncodedView, Update


class Answering(NamedTuple):
    """A command that has been stored, and its table."""

    live: LiveTable
    update: Update
    outcome: Outcome
    token: str | None
    """The caller's."""

    def view_for(self, token: str | None) -> EncodedView:
        """A token withdrawn a moment after its command was accepted gets what a spectator gets."""
        return self.update.view(self.live.tokens.of(self.update.table).get(token or ""))

    @property
    def grant(self) -> Grant:
        assert isinstance(self.outcome, Grant)
        return self.outcome

    def granted_token(self) -> str:
        return access.token(self.update.table, access.granted_holder(self.grant))


class WithResult(TypedDict):
    result: str
    table: EncodedView


def _with_result(done: Answering) -> WithResult:
    return {"result": str(done.outcome), "table": done.view_for(done.token)}


class Opened(TypedDict):
    """A new table. With `name` the view is that player's, and otherwise the host's."""

    host_token: str
    player: NotRequired[PlayerId]
    token: NotRequired[str]
    table: EncodedView


def _opened(done: Answering) -> Opened:
    host_token = access.token(done.update.table, HOST)
    if done.outcome is None:
        return {"host_token": host_token, "table": done.view_for(host_token)}
    token = done.granted_token()
    return {"host_token": host_token, "player": done.grant.player, "token": token, "table": done.view_for(token)}


class Seated(TypedDict):
    """A computer or a guest has no token."""

    player: PlayerId
    token: NotRequired[str]
    table: EncodedView


def _seated(done: Answering) -> Seated:
    if done.grant.token_serial is None:
        return {"player": done.grant.player, "table": done.view_for(done.token)}
    token = done.granted_token()
    return {"player": done.grant.player, "token": token, "table": done.view_for(token)}


class NewToken(TypedDict):
    player: PlayerId
    token: str


def _new_token(done: Answering) -> NewToken:
    return {"player": done.grant.player, "token": done.granted_token()}


class Form(NamedTuple):
    status: int
    body: Callable[[Answering], object] | None
    """Its return type is the answer's shape in the reference."""


FORMS: Mapping[Answer, Form] = {
    Answer.OUTCOME: Form(200, _with_result),
    Answer.OPENED: Form(201, _opened),
    Answer.SEATED: Form(201, _seated),
    Answer.NEW_TOKEN: Form(200, _new_token),
    Answer.NOTHING: Form(204, None),
}
