"""Phones and TVs, each a browser profile of its own, and what the tests do on them."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import Api, Table

PATIENCE_MS = 30_000
LIT = re.compile(r"\blit\b")
NINES = ["9H", "9S", "9C", "9D"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
TV = {"viewport": {"width": 1920, "height": 1080}}
# What plain http on a local network lacks. Loopback counts as secure, so it is taken away here.
_INSECURE_CONTEXT = (
    "delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle; delete Navigator.prototype.serviceWorker;"
)
_AUDIT = """async () => (await axe.run({ resultTypes: ['violations'], preload: false })).violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
# The guards against second taps are animations, so this is their manual clock. They end at once, as for someone who
# takes their time, unless a test holds them.
_GUARD_CLOCK = """
    window.holdsGuards = false;
    window.guards = () => document.getAnimations()
        .filter((animation) => animation.animationName === 'settle' || animation.effect.target.matches('.shield'));
    for (const type of ['click', 'animationstart']) {
        addEventListener(type, () => guards().forEach((guard) => (holdsGuards ? guard.pause() : guard.finish())));
    }"""
_NOTE_SOCKETS = """
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener('message', () => (window.hasHeardSocket = true));
            this.addEventListener('close', () => (window.hasHeardSocket = true));
        }
    };"""
# What can be read of each name: the letters that are not clipped away, nor under an ellipsis.
_READ_NAMES = """(names) => names.map((name) => [...(name.children.length ? name.children : [name])].map((piece) => {
    const text = piece.firstChild, range = new Range();
    const ellipsis = piece.scrollWidth > piece.clientWidth ? parseFloat(getComputedStyle(piece).fontSize) : 0;
    const edge = Math.min(piece.getBoundingClientRect().right - ellipsis, name.getBoundingClientRect().right) + 1;
    return text.data.split('').filter((letter, place) => {
        range.setStart(text, place);
        range.setEnd(text, place + 1);
        return range.getBoundingClientRect().right <= edge;
    }).join('');
}).join(''))"""
_SMALL_PRINT = """() => [...document.querySelectorAll('main *, dialog *')]
    .filter((element) => element.checkVisibility() && !element.closest('.card, .unseen'))
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 11)
    .map((element) => element.outerHTML)"""
_TRANSLATABLE = """() => [...document.querySelectorAll('main *, dialog *')].filter((element) => element.translate)
    .flatMap((element) => [...element.childNodes].map((node) => node.data ?? '')).join(' ')"""
# Effects are gone in a moment, so they are noted as they appear.
_NOTE_EFFECTS = """() => {
    window.effects = [];
    new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach((node) => {
        const path = node.getAnimations()[0]?.effect.getKeyframes().filter((frame) => frame.transform) ?? [];
        effects.push({ kind: node.className, x: path.map((frame) => parseFloat(frame.transform.split('(')[1])) });
    }))).observe(document.getElementById('effects'), { childList: true });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        effects.push({ kind: `${this.type} tone` });
        start.call(this, when);
    };
}"""


# A full table of names that are long, and alike.
CROWD = [
    *("Grandma Josephine Smith", "Grandma Susannah Smith", "Grandpa Josephus Smith", "Grandpa Sullivan Smith"),
    *("Christopher Robinson Jr", "Christopher Robinson Sr", "Christophine Robinson", "Great-Aunt Wilhelmina"),
    *("Great-Aunt Wilma Rose", "Alexandria Montgomery", "Alexandrea Montgomery", "Maximilian the Second"),
    "Maximilian the Third",
]
CLAN = [*CROWD, *(name.replace(" ", " B", 1) for name in CROWD)]
"""The most who can play with real cards. Each name has a twin that differs by one letter."""
REAL = {"spoons": "table", "cards": "table", "late_join": True}


def evening(api, names=("Ash", "Wren", "Kit"), start=True, **options):
    """Real spoons and real cards, with a guest for each name."""
    table = api.open(options=REAL | options)
    for name in names:
        table.post("host", "players", name=name, guest=True).ok()
    if start:
        table.post("host", "start").ok()
    return table


def report(table, number, loser):
    """Deals that round, and says who missed out."""
    table.post("host", "deal", round=number).ok()
    table.request("PUT", "host", f"rounds/{number}/result", {"loser": loser}).ok()


def letters(table):
    return {player["name"]: player["letters"] for player in table.view()["players"]}


def finish_round(table):
    while not table.view()["round"]["result"]:
        table.advance()


class Devices:
    def __init__(self, browser, server, axe):
        self.browser, self.server, self.axe = browser, server, axe.read_text()
        self.contexts, self.complaints = [], []

    def phone(self, path="/", screen=PHONE):
        return self._open(path, screen)

    def tv(self, path="/"):
        """At 720p, since every frame is painted in software."""
        return self._open(path, {"viewport": {"width": 1280, "height": 720}})

    def seated(self, table, who, screen=PHONE, **settings):
        """A device that already holds the token of `who`, a player id or `host`."""
        seat = {"code": table.id, "hostToken" if who == "host" else "token": table.tokens[who]}
        stored = {"origin": self.server.url, "localStorage": [{"name": "spoons.seats", "value": json.dumps([seat])}]}
        path = f"/join/{table.id}{'#host' if who == 'host' else ''}"
        device = self._open(path, screen | settings | {"storage_state": {"origins": [stored]}})
        expect(device.button("Menu")).to_be_visible()
        device.page.wait_for_function("() => window.hasHeardSocket")  # The first view may have come over HTTP.
        return device

    def _open(self, path, settings):
        context = self.browser.new_context(**settings)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_INSECURE_CONTEXT + _NOTE_SOCKETS + _GUARD_CLOCK)
        context.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        context.on("weberror", lambda error: self.complaints.append(error.error.stack))
        context.on("request", self._check_origin)
        page = context.new_page()
        page.on("websocket", self._check_origin)
        page.goto(self.server.url + path)
        return Device(page, self)

    def _check_origin(self, request):
        url = urlsplit(request.url)
        if url.scheme != "data" and url.netloc != urlsplit(self.server.url).netloc:
            self.complaints.append(f"a request to {request.url}")

    def excuse(self, text):
        """Chromium logs every refused request and failed socket, even one that a test brings about."""
        self.complaints[:] = [complaint for complaint in self.complaints if text not in complaint]

    def close(self):
        for context in self.contexts:
            context.close()


class Device:
    def __init__(self, page, devices):
        self.page, self._devices = page, devices
        self.find, self.press = page.locator, page.keyboard.press

    def button(self, name):
        """The sheet's, if one is open."""
        return self.find("dialog[open], main:not(:has(~ [open]))").get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def new_tab(self, path="/"):
        page = self.page.context.new_page()
        page.goto(self._devices.server.url + path)
        return Device(page, self._devices)

    def field(self, label):
        return self.page.get_by_label(re.compile(f"^{label}"))

    def sees(self, text):
        expect(self.find("main, dialog").get_by_text(text).first).to_be_visible()

    def holds(self, cards):
        ranks = self.find(".hand [data-card]")
        expect(ranks).to_have_count(len(cards.split()))
        for place, card in enumerate(cards.split()):
            expect(ranks.nth(place)).to_have_attribute("data-card", card)

    def opens_sandbox(self, press, deals=(), **room):
        """Calls `press`, and makes the table that the page then opens a sandbox with a manual clock."""

        def rig(route):
            sandbox = {"seed": 1, "clock": "manual", "deals": list(deals)}
            body = route.request.post_data_json
            route.continue_(post_data=json.dumps(body | {"sandbox": sandbox, "room": body.get("room", {}) | room}))

        self.page.route("**/v1/tables", rig, times=1)
        with self.page.expect_response("**/v1/tables") as response:
            press()
        opened = response.value.json()
        expect(self.button("Menu")).to_be_visible()
        tokens = {"host": opened["host_token"], "p1": opened.get("token")}
        return Table(Api(self._devices.server.port), opened["table"]["id"], tokens)

    def joins(self, name):
        self.field("Your name").fill(name)
        self.tap("Join")
        expect(self.button("Menu")).to_be_visible()

    def tab_to(self, name):
        for _ in range(40):
            if self.button(name).evaluate("button => button === document.activeElement"):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def note_effects(self):
        self.page.evaluate(_NOTE_EFFECTS)

    def effects(self, kind):
        return [effect for effect in self.page.evaluate("effects") if effect["kind"] == kind]

    def legible_names(self, selector):
        return self.find(f"{selector} .name").evaluate_all(_READ_NAMES)

    def tells_apart(self, selector, how_many):
        """No two of these names look the same, however they are cut."""
        expect(self.find(f"{selector} .name")).to_have_count(how_many)
        legible = self.legible_names(selector)
        assert len(set(legible)) == how_many, legible

    def open_to_translation(self):
        """The text that a browser would translate."""
        return self.page.evaluate(_TRANSLATABLE)

    def is_legible(self):
        assert self.page.evaluate(_SMALL_PRINT) == []

    def audit(self):
        """axe-core finds nothing serious, and nothing sticks out sideways."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(self._devices.axe)
        violations = self.page.evaluate(_AUDIT)
        assert not violations, "\n".join(violations)
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"the page is {width} px wide"

    def fits(self):
        """The whole table is on the screen, and no seat lies on another."""
        boxes = self.page.evaluate(
            "[...document.querySelectorAll('.seat, .middle > *, .hand, .actions, .tile, .tools')]"
            ".map((element) => element.getBoundingClientRect().toJSON())"
        )
        size = self.page.viewport_size
        assert boxes
        for place, box in enumerate(boxes):
            assert box["left"] >= 0 and box["right"] <= size["width"] and box["bottom"] <= size["height"], box
            for other in boxes[:place]:
                across = min(box["right"], other["right"]) - max(box["left"], other["left"])
                down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
                assert across <= 0 or down <= 0, (box, other)
