"""Holds answers and frames to `openapi.yaml`, with no undocumented field allowed."""

import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import yaml

ROOT = Path(__file__).parents[2]


def _closed(node):
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _closed(value) for key, value in node.items()}
    return {"additionalProperties": False, **node} if node.get("type") == "object" and "properties" in node else node


@cache
def document():
    return yaml.load((ROOT / "openapi.yaml").read_text(), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _validator(ref):
    return jsonschema_rs.Draft202012Validator({"$ref": ref, "components": _closed(document()["components"])})


def check(schema_name, value):
    _validator(f"#/components/schemas/{schema_name}").validate(value)


@cache
def _routes():
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), item) for path, item in document()["paths"].items()]


def check_answer(method, path, status, media_type, body):
    item = next((item for pattern, item in _routes() if pattern.fullmatch(path.partition("?")[0])), {})
    operation = item.get(method.lower())
    if operation is None:
        if status >= 400:
            assert media_type == "application/problem+json"
            check("Problem", body)
        return
    assert str(status) in operation["responses"], f"{method} {path} answered an undocumented {status}: {body}"
    documented = operation["responses"][str(status)]
    if "content" not in documented:
        assert not body
        return
    schema = documented["content"][media_type]["schema"]
    if "$ref" in schema:
        _validator(schema["$ref"]).validate(body)
    if status >= 400:
        assert f"`{body['code']}`" in documented["description"], f"{method} {path}: {body['code']} is undocumented"
        assert body["status"] == status
