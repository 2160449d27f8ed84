"""The JSON of a request or a frame."""

import orjson

from ...engine.declare.refusals import BadJson

_BOM = b"\xef\xbb\xbf"


def json_object(data: bytes) -> dict[str, object]:
    try:
        body = orjson.loads(data.removeprefix(_BOM))
    except orjson.JSONDecodeError as error:
        if not data.removeprefix(_BOM).strip():
            return {}
        raise BadJson(f"This is not JSON in UTF-8: {error}.") from None
    if type(body) is not dict:
        raise BadJson("Send a JSON object, in braces.")
    return body
