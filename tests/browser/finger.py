"""A finger that taps everything twice."""

import itertools
import re

from playwright.sync_api import expect

from tests.browser.devices import CROWD

CONTROLS = "button, a, summary, select, input, [data-instant]"
COUNT_TAPS = f"""() => {{
    window.holdsGuards = true;
    window.taps = 0;
    const count = ({{ target, detail }}) => (taps += Boolean(detail && target.closest('{CONTROLS}')));
    addEventListener('click', count, true);
    addEventListener('pointerdown', ({{ target }}) => (taps += Boolean(target.closest('[data-instant]'))), true);
}}"""
LABELS = """(controls) => controls.filter((control) => control.checkVisibility() && control.ariaDisabled !== 'true')
    .map((control) => control.ariaLabel ?? control.textContent)"""
GAPS_MS = (500, 100, 450, 200, 300, 400)
EXPOSED_AT = f"""([x, y, gaps]) => gaps.filter((ms) => {{
    guards().forEach((guard) => (guard.currentTime = ms));
    return document.elementFromPoint(x, y).closest('{CONTROLS}');
}})"""


class Finger:
    """Taps everything twice, and notes which buttons it has seen and which it has tried.

    At every gap the browser is asked what a second tap would hit. One is then made, at each gap in turn.
    """

    def __init__(self, device):
        self.device, self.page = device, device.page
        self.gaps = itertools.cycle(GAPS_MS)
        self.seen, self.tried = set(), set()
        self.page.evaluate(COUNT_TAPS)

    def pass_time(self, ms):
        self.page.evaluate("(ms) => guards().forEach((guard) => (guard.currentTime = ms))", ms)

    def kinds(self, controls):
        """Thirteen names are one kind of button, and so are the rounds."""
        any_name = "|".join([*CROWD, "Bo"])
        return {re.sub(rf"({any_name})(S.*)?|\d+", "*", label) for label in controls.evaluate_all(LABELS)}

    def double_tap(self, control, then):
        """The second tap comes once `then` is on the screen."""
        control = self.device.button(control) if isinstance(control, str) else control
        control.scroll_into_view_if_needed()
        expect(control).to_be_enabled()
        self.seen |= self.kinds(self.page.locator(":is(dialog[open], main:not(:has(~ [open]))) button"))
        self.tried |= self.kinds(control)
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.evaluate("guards().forEach((guard) => guard.finish()); taps = 0")
        self.page.touchscreen.tap(x, y)
        self.device.sees(then)
        assert self.page.evaluate(EXPOSED_AT, [x, y, GAPS_MS]) == [], f"a second tap would land, before {then!r}"
        self.pass_time(next(self.gaps))
        self.page.touchscreen.tap(x + 6, y - 6)
        assert self.page.evaluate("taps") == 1, f"the second tap landed, before {then!r}"

    def walk(self, *steps):
        for control, then in steps:
            self.double_tap(control, then)
