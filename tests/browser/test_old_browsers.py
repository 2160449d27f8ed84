"""The engines of older TVs and of iPhones, and the check that holds the source to the oldest of them."""

import re
import subprocess
from contextlib import ExitStack
from functools import cache, partial

import pytest

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import NINES, finish_round
from tests.browser.old_chromium import old_chromium
from tests.browser.webkit import webkit
from tests.support import node
from tests.support.processes import until

MANUAL = {"seed": 1, "clock": "manual"}
PHONE, TV = (360, 640), (1280, 720)
# 77 is too old. 83 is the nearest to 79 that can be had: it lacks flex gaps, `:is`, `inset` and private methods.
BROWSERS = {f"chromium {version}": partial(old_chromium, version=version) for version in (77, 83, 90)}
BROWSERS["webkit"] = webkit
supported = pytest.mark.parametrize("engine", ["chromium 83", "chromium 90", "webkit"])
NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener('error', ({ message }) => errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
}"""
BOXES = "(selector) => [...document.querySelectorAll(selector)].map((found) => found.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with ExitStack() as stack:
        yield cache(lambda engine: stack.enter_context(BROWSERS[engine](tmp_path_factory.mktemp("browser"))))


@pytest.fixture
def visit(started, server, api, engine):
    """Opens a page. The test fails if a script on it does."""
    if "~main.js" not in api.request("GET", "/").body:
        pytest.fail("The bundle is stale. Run `make bundle`.")
    window = started(engine)

    def open_page(path, screen=PHONE):
        window.resize(*screen)
        window.go(server.url + path)
        window.evaluate(NOTE_ERRORS)
        return window

    yield open_page
    assert window.evaluate("() => errors") == []
    window.evaluate("() => [localStorage, sessionStorage].forEach((storage) => storage.clear())")
    window.go("about:blank")


def shows_whole(window, selector, how_many):
    width, height = window.evaluate("() => [innerWidth, innerHeight]")

    def is_on_screen(box):
        return (
            box["width"] > 10 and 0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height
        )

    def boxes_on_screen():  # A card may still be sliding in.
        boxes = window.evaluate(BOXES, selector)
        return len(boxes) == how_many and all(map(is_on_screen, boxes)) and boxes

    return until(boxes_on_screen, what=f"{how_many} of {selector} on the screen")


def join(phone, name):
    phone.tap("", "[name=name]")
    phone.type(name)
    phone.tap("Join")
    phone.sees("1 player at the table")


@supported
def test_a_tv_shows_a_round_to_its_result(visit, api):
    table = api.open(sandbox=MANUAL | {"deals": [{"hands": {"p1": NINES}}]})
    for name in ("Ash", "Christopher Robinson Jr", "Christopher Robinson Sr", "Kit"):
        table.join(name)
    tv = visit("/", TV)
    tv.tap("", "[name=code]")
    tv.type(table.id)
    tv.tap("Watch")
    tv.sees("4 players at the table")
    table.post("host", "start").ok()
    tv.sees("Round 1")
    (felt,) = shows_whole(tv, ".felt", 1)
    assert felt["height"] > 0.8 * TV[1]
    shows_whole(tv, ".seat, .spoons .spoon", 7)
    for player in ("p1", "p2", "p3"):
        table.post(player, "grab", round=1).ok()
    finish_round(table)
    tv.sees("Kit takes the S")
    shows_whole(tv, ".seat, .interlude", 5)
    assert tv.evaluate("() => document.querySelector('.felt').scrollHeight") <= felt["height"]
    tv.tap("Scores")
    tv.sees("1 round")
    tv.tap("Close")


@supported
def test_a_phone_plays_a_round_of_spoons(visit, api):
    deal = {"hands": {"p1": ["9H", "9S", "9C", "KD"]}, "stock": ["9D"]}
    table = api.open(sandbox=MANUAL | {"deals": [deal]})
    phone = visit(f"/join/{table.id}")
    join(phone, "Ash")
    table.post("host", "start", fill_to=4).ok()
    phone.tap("Draw")
    phone.sees("Pass 9 of diamonds")
    first, second, *_ = shows_whole(phone, ".hand .place", 5)
    assert second["left"] - first["right"] > 4
    phone.tap("Pass king of diamonds")
    phone.tap("Grab", ".lit")
    phone.sees("You have a spoon")
    finish_round(table)
    phone.sees("takes the S")
    shows_whole(phone, ".interlude, .reason", 2)


@supported
def test_a_phone_plays_a_round_of_spit(visit, api):
    mine = ["8H", "9H"]
    deal = {"cards": {"p1": mine, "p2": [card for card in DECK if card not in mine]}}
    table = api.open(game="spit", sandbox=MANUAL | {"deals": [deal]})
    phone = visit(f"/join/{table.id}")
    join(phone, "Ash")
    table.post("host", "start", fill_to=2).ok()
    phone.sees("Ready to spit")
    table.advance(1500)
    shows_whole(phone, ".place, .action", 13)
    phone.tap("playable")
    phone.tap("Slap", ".lit")
    phone.sees("Slapped!")
    finish_round(table)
    phone.sees("You slap first")
    shows_whole(phone, ".interlude", 1)


@pytest.mark.parametrize("engine", ["chromium 77"])
def test_an_older_browser_says_so_and_does_not_use_up_a_link(visit, api):
    table = api.open(name="Ash")
    code = table.post("p1", "transfers", seat="p1")["code"]
    tv = visit(f"/join/{table.id}#move={code}", TV)
    tv.sees("This browser is too old for Spoons")
    shows_whole(tv, "#too-old", 1)
    assert tv.evaluate("() => document.querySelector('main').childElementCount") == 1  # Only <noscript>.
    table.get("p1", "").ok()


@pytest.mark.parametrize("engine", ["webkit"])
def test_webkit_grants_the_wake_lock_at_the_first_tap_after_a_link(visit, api):
    table = api.dealt("9H 9S 9C 9D", "2H 3H 4H 5H", "2S 3S 4S 5S")
    tv = visit(f"/join/{table.id}#watch", TV)
    tv.sees("Round 1")
    tv.evaluate("""() => {
        const { request } = WakeLock.prototype;
        window.answers = [];
        WakeLock.prototype.request = function (type) {
            const asking = request.call(this, type);
            asking.then((lock) => answers.push(lock.type), (error) => answers.push(String(error)));
            return asking;
        };
    }""")
    tv.tap("", ".felt")
    # The page asks only while it holds no lock, so this also shows that it was refused one as it loaded.
    assert until(lambda: tv.evaluate("() => answers"), what="an answer") == ["screen"]


def test_sheets_work_without_a_dialog_element_as_in_safari_15(devices):
    phone = devices.phone()
    phone.page.add_init_script(
        "for (const name of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name]"
    )
    phone.page.reload()
    for close in (partial(phone.tap, "Close"), partial(phone.press, "Escape"), phone.page.go_back):
        phone.tap("Full rules")
        assert phone.find("dialog.emulated").is_visible()
        assert not phone.page.get_by_role("button", name="Play Spit").count()
        close()
        phone.find("dialog").wait_for(state="hidden")
    phone.tap("Play Spit")
    phone.sees("Round 1")


def test_the_check_of_the_source_names_what_an_old_browser_lacks(tmp_path):
    slips = {
        "Array.at": "[1].at(-1);",
        "Array.findLast": "[1].findLast(Boolean);",
        "structuredClone": "structuredClone({});",
        "Segmenter": "new Intl.Segmenter();",
        "replaceChildren": "document.querySelector('p')?.replaceChildren();",
        "signal_parameter": "addEventListener('click', () => {}, { signal: new AbortController().signal });",
        "submitter": "new FormData(document.forms[0], document.body);",
        "timeout_static": "AbortSignal.timeout(1);",
        "lookbehind": "/(?<=a)b/.test('');",
    }
    styles = {
        "selectors.has": "p:has(b) { color: red }",
        "units_dynamic": "a { height: 100dvh }",
        "aspect-ratio": "b { aspect-ratio: 1 }",
        "properties.rotate": "i { rotate: 1deg }",
        "overflow-x.clip": "u { overflow-x: clip }",
        "justify-content": "s { display: flex; justify-content: end }",
    }
    (tmp_path / "slips.js").write_text("\n".join([*slips.values(), "({ at: () => [1].flat() }).at();"]))
    (tmp_path / "slips.css").write_text("\n".join([*styles.values(), "q { inset: 0; width: min(1px, 1vw) }"]))
    node.modules()
    command = [node.program(), node.ROOT / "clients/web/check-browsers.mjs", "slips.js", "slips.css"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 1
    assert [name for name in slips | styles if name not in checked.stderr] == []
    assert f"slips.js:{len(slips) + 1}:" not in checked.stderr and "q {" not in checked.stderr


def test_the_docs_and_the_notice_name_the_browsers_that_are_checked():
    oldest = re.findall(r"(\w+): (\d+)", (node.ROOT / "clients/web/targets.mjs").read_text())
    assert len(oldest) == 3
    for path in ("docs/web-client.md", "spoons_api/static/index.html"):
        text = (node.ROOT / path).read_text().lower()
        assert [browser for browser, version in oldest if f"{browser} {version}" not in text] == [], path
