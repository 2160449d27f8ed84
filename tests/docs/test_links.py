"""Every link, anchor and path that the pages give leads somewhere."""

import os
import re

import pytest

from tests.docs.pages import PAGES, prose
from tests.support.contract import ROOT


def links(page):
    """The page's links within the repository, each as a path from its root and an anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (os.path.normpath(os.path.join(os.path.dirname(page), path)) if path else page), anchor


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_anchor_resolves(page):
    assert [path for path, _ in links(page) if not (ROOT / path).exists()] == []
    assert [(path, anchor) for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = ["README.md"]
    for page in reached:
        reached += {path for path, _ in links(page) if path in PAGES} - set(reached)
    assert set(PAGES) - set(reached) == set()


def test_the_files_and_folders_that_the_architecture_names_exist():
    named = re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", prose("docs/architecture.md"))
    assert named
    assert [path for path in named if not (ROOT / "spoons_api" / path).exists() and not (ROOT / path).exists()] == []
