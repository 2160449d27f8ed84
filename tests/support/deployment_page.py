"""The recipes in `docs/deployment.md`."""

import re

from .contract import ROOT

PAGE = ROOT / "docs/deployment.md"


def printed(language, holding=""):
    blocks = re.findall(f"```{language}\n(.*?)```", PAGE.read_text(), re.DOTALL)
    [block] = [block for block in blocks if holding in block]
    return block
