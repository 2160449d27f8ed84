"""Builds the body of the answer to each kind of command."""

from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from ...engine.declare.messages import Answer, Grant, Transfer
from ...engine.declare.units import HOST, HOST_SEAT, OPERATOR, Moment, PlayerId
from ...engine.rules.hosting import transfer_code
from ...engine.table.commands import OfferTransfer, ReturnPlayer
from ...engine.views import transfer_page
from ...runtime.table import tokens
from ...runtime.table.receipts import Accepted
from ...runtime.table.rendering import EncodedView, Update
from .qr import qr_data_uri


class Asker(NamedTuple):
    token: str | None
    origin: str
    """The base URL at which the caller reached the service."""
    public_url: str


class Answering(NamedTuple):
    """What an answer is built from: a stored command, its table's state, and who sent the command."""

    update: Update
    accepted: Accepted
    working_tokens: tokens.Tokens
    asker: Asker

    def view_for(self, token: str | None) -> EncodedView:
        """Returns the view for a token. A token that has been withdrawn since the command gets a spectator's view."""
        viewer = self.working_tokens.viewer(self.update.table, token)
        return self.update.view(viewer, with_users=self.asker.token is OPERATOR)

    @property
    def grant(self) -> Grant:
        assert isinstance(self.accepted.outcome, Grant)
        return self.accepted.outcome

    def granted_token(self) -> str:
        return tokens.token(self.update.table, tokens.granted_holder(self.grant))


class WithResult(TypedDict):
    result: str
    table: EncodedView


def _with_result(done: Answering) -> WithResult:
    return {"result": str(done.accepted.outcome), "table": done.view_for(done.asker.token)}


class Opened(TypedDict):
    """A new table. If the request gave a `name`, `table` is that player's view. Otherwise it is the host's view."""

    host_token: str
    player: NotRequired[PlayerId]
    token: NotRequired[str]
    table: EncodedView


def _opened(done: Answering) -> Opened:
    host_token = tokens.token(done.update.table, HOST)
    if done.accepted.outcome is None:
        return {"host_token": host_token, "table": done.view_for(host_token)}
    token = done.granted_token()
    return {"host_token": host_token, "player": done.grant.player, "token": token, "table": done.view_for(token)}


class Matched(TypedDict):
    player: PlayerId
    token: str
    table: EncodedView


def _matched(done: Answering) -> Matched:
    token = done.granted_token()
    return {"player": done.grant.player, "token": token, "table": done.view_for(token)}


class Seated(TypedDict):
    """The player who was seated. `token` is left out for a computer or a guest."""

    player: PlayerId
    token: NotRequired[str]
    table: EncodedView


def _seated(done: Answering) -> Seated:
    if done.grant.token_serial is None:
        return {"player": done.grant.player, "table": done.view_for(done.asker.token)}
    return {**_matched(done)}


class HostToken(TypedDict):
    host_token: Annotated[str, "When a player claims the host's role, this is that player's own token."]


def _host_token(done: Answering) -> HostToken:
    return {"host_token": done.granted_token()}


class TransferCode(TypedDict):
    code: Annotated[str, "Eight consonants. The code can be redeemed once."]
    expires_at: Moment
    url: Annotated[
        str,
        "The table's `join_url`, with `#move=` and the code. "
        "At a match, or a table that has ever been listed, it is never a page that another player chose.",
    ]
    qr: Annotated[str, "That URL as a QR code, in a `data:` URI of an SVG image."]


def _transfer_code(done: Answering) -> TransferCode:
    table, command, transfer = done.update.table, done.accepted.command, done.accepted.outcome
    assert isinstance(transfer, Transfer) and isinstance(command, OfferTransfer | ReturnPlayer)
    page = command.join_url or transfer_page(table, done.asker.public_url, done.asker.origin)
    code = transfer_code(table, transfer)
    url = f"{page.replace('{id}', table.id)}{'&' if '#' in page else '#'}move={code}"
    return {"code": code, "expires_at": transfer.expires_at, "url": url, "qr": ""}


def _with_qr(answer: TransferCode) -> TransferCode:
    return {**answer, "qr": qr_data_uri(answer["url"])}


class Returned(TypedDict):
    player: PlayerId
    transfer: Annotated[TransferCode | None, "A code for the player's device. Null for a guest or a computer."]


def _returned(done: Answering) -> Returned:
    if isinstance(transfer := done.accepted.outcome, Transfer):
        return {"player": transfer.seat, "transfer": _transfer_code(done)}
    return {"player": done.grant.player, "transfer": None}


def _returned_with_qr(answer: Returned) -> Returned:
    return {**answer, "transfer": answer["transfer"] and _with_qr(answer["transfer"])}


class Redeemed(TypedDict):
    """A seat's transfer code gives `player` and `token`. A code for the host's role gives `host_token`."""

    player: NotRequired[PlayerId]
    token: NotRequired[str]
    host_token: NotRequired[str]


def _redeemed(done: Answering) -> Redeemed:
    if done.grant.player == HOST_SEAT:
        return {"host_token": done.granted_token()}
    return {"player": done.grant.player, "token": done.granted_token()}


class Form(NamedTuple):
    status: int
    body: Callable[[Answering], object] | None
    """Makes the answer's body. The function's return type is the answer's schema in the API reference."""
    finish: Callable[..., object] | None = None
    """Adds the slow part of the body, such as a QR code.

    It runs in the request's greenlet and not in the scheduler, so tables do not wait for it.
    """


FORMS: Mapping[Answer, Form] = {
    Answer.OUTCOME: Form(200, _with_result),
    Answer.OPENED: Form(201, _opened),
    Answer.SEATED: Form(201, _seated),
    Answer.MATCHED: Form(201, _matched),
    Answer.RETURNED: Form(200, _returned, _returned_with_qr),
    Answer.HOST_TOKEN: Form(200, _host_token),
    Answer.TRANSFER: Form(201, _transfer_code, _with_qr),
    Answer.REDEEMED: Form(200, _redeemed),
    Answer.NOTHING: Form(204, None),
}
