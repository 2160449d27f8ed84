"""How an answer may differ from the release's: by fields, and entries of `host_can`, that the release never had."""

import re
from collections import defaultdict


def route(step):
    """The place of an answer's body: a view's fields are not a scorecard's."""
    return re.sub(r"\d|\?.*", "", f"{step[2]} {step[3]}") if step[0] == "request" else ""


def expected(step, released):
    """The release's answer, but for the refusal that names the methods of `/v1/tables`, which has gained `GET`."""
    if step[0] == "request" and step[2:4] == ["PUT", "/v1/tables"]:
        return {**released, "body": {**released["body"], "detail": "This path takes GET, HEAD, OPTIONS, POST."}}
    return released


def _place(parent, value):
    """Objects of one place are of one kind: events and frames go by their type, others by the field that holds them."""
    return value["type"] if isinstance(value.get("type"), str) and "status" not in value else parent


def vocabulary(steps):
    """For each place, the fields that the release ever put there."""
    known = defaultdict(set)

    def visit(value, parent):
        if parent == "host_can":
            known[parent].update(value)
        elif isinstance(value, dict):
            known[_place(parent, value)].update(value)
            for name, item in value.items():
                visit(item, parent if name == "body" else name)
        elif isinstance(value, list):
            for item in value:
                visit(item, parent)

    for step, answer in steps:
        visit(answer, route(step))
    return {place: sorted(names) for place, names in known.items()}


def differences(found, released, known, where="", parent=""):
    """A released field that appears where the release left it out is one too: that is how a card would leak."""
    if parent == "host_can" and isinstance(found, list):
        found = [entry for entry in found if entry in known[parent]]
    if found == released:
        return
    if isinstance(found, dict) and isinstance(released, dict):
        for name, value in released.items():
            if name in found:
                yield from differences(found[name], value, known, f"{where}.{name}", parent if name == "body" else name)
            else:
                yield f"{where}.{name} is missing, and was {value!r:.300}"
        for name in found.keys() - released.keys():
            if name in known.get(_place(parent, released), ()):
                yield f"{where}.{name} is {found[name]!r:.300}, and was left out"
    elif isinstance(found, list) and isinstance(released, list):
        for index, (one, other) in enumerate(zip(found, released, strict=False)):
            yield from differences(one, other, known, f"{where}[{index}]", parent)
        if len(found) > len(released):
            yield f"{where} has gained {found[len(released) :]!r:.300}"
        elif len(found) < len(released):
            yield f"{where} has lost {released[len(found) :]!r:.300}"
    else:
        yield f"{where} is {found!r:.300}, and was {released!r:.300}"
