"""Turns a refusal into an error body, in the Problem Details format of RFC 9457."""

from http import HTTPStatus
from typing import Annotated, NewType, NotRequired, TypedDict

from ...engine.declare.refusals import Invalid, KeyReused, Refusal

MEDIA_TYPE = "application/problem+json"

ErrorCode = NewType("ErrorCode", str)


class Problem(TypedDict):
    """An error, in the Problem Details format of RFC 9457."""

    type: str
    title: str
    status: int
    code: Annotated[ErrorCode, "Identifies the error. Codes do not change, but later versions may add more."]
    detail: Annotated[str, "What to do about it."]
    errors: NotRequired[Annotated[dict[str, list[str]], "With status 422: the error messages for each field."]]
    retry_after: NotRequired[Annotated[int, "Seconds, as in the `Retry-After` header."]]


def problem(refusal: Refusal) -> Problem:
    body: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": ErrorCode(refusal.code),
        "detail": refusal.detail,
    }
    if isinstance(refusal, Invalid | KeyReused):
        body["errors"] = refusal.errors or {"key": [refusal.detail]}
    if refusal.retry_after is not None:
        body["retry_after"] = refusal.retry_after
    return body
