import re

import pytest

from tests.support.contract import ROOT
from tests.support.engine import FAIRNESS, Play

HOUSE_RULES = ("pickup", "pile_order", "passing_stops", "false_grab", "alert", "grab_gesture", "decks")
OTHERS = {"word": "SPOONS", "spoons": "screen", "cards": "screen", "peek": False, "late_join": False}


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("classic", ("auto", "oldest", False, "letter", "loud", "tap", None)),
        ("party", ("manual", "newest", True, "fumble", "loud", "drag", None)),
        ("family", ("manual", "newest", False, "fumble", "silent", "tap", 1)),
    ],
)
def test_each_preset_sets_the_house_rules(preset, values):
    expected = {
        **dict(zip(HOUSE_RULES, values, strict=True)),
        **OTHERS,
        "idle_ms": 20_000,
        "next_round_ms": 3000,
        **FAIRNESS,
    }
    assert Play(start=False, preset=preset).view()["options"].items() >= expected.items()


def test_a_new_preset_replaces_the_old_leaves_the_rest_and_yields_to_options_beside_it():
    table = Play(start=False, preset="party", options={"word": "PIG"})
    table.host("configure", preset="family", options={"decks": 2})
    options = table.view()["options"]
    assert [options[name] for name in ("passing_stops", "alert", "word", "decks")] == [False, "silent", "PIG", 2]


def test_options_change_only_in_the_lobby():
    assert Play(3).refusal("host", "configure", options={"word": "PIG"}) == "already_started"


def test_every_numbered_rule_in_the_docs_has_a_test_named_after_it():
    rules = set(re.findall(r"\*\*([A-Z]\d+)\*\*", (ROOT / "docs" / "rules.md").read_text()))
    sources = "".join(
        path.read_text() for part in ("engine", "games", "trust") for path in (ROOT / "tests" / part).rglob("test_*.py")
    )
    assert len(rules) > 60
    assert {name.upper() for name in re.findall(r"def test_([a-z]\d+)_", sources)} == rules
