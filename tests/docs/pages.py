"""Reads the Markdown pages as their readers see them."""

import re
from typing import NamedTuple

from tests.support.contract import ROOT

PAGES = sorted(str(path.relative_to(ROOT)) for glob in ("*.md", "docs/*.md") for path in ROOT.glob(glob))
_FENCED = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)


class Example(NamedTuple):
    language: str
    code: str
    output: str | None
    """What the example prints, if a `text` block follows it at once."""


def examples(page, language=None):
    found = [Example(*match.groups()) for match in _FENCED.finditer((ROOT / page).read_text())]
    return [example for example in found if language in (None, example.language)]


def prose(page):
    return _FENCED.sub("", (ROOT / page).read_text())
