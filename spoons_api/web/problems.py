"""Refusals as RFC 9457 problems."""

from http import HTTPStatus

from ..engine.messages import Json
from ..engine.refusal import Refusal

MEDIA_TYPE = "application/problem+json"


def problem(refusal: Refusal) -> Json:
    body: Json = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if refusal.status == 422:
        body["errors"] = refusal.errors or {"key": [refusal.detail]}
    if refusal.retry_after is not None:
        body["retry_after"] = refusal.retry_after
    return body
