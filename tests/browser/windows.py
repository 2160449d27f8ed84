"""What the tests do in a browser that Playwright cannot drive. Each such browser has a subclass."""

import json

from tests.support.processes import until

# The middle of the first such control with that text, once a tap there would reach it.
_FIND = """(selector, text) => {
    const layer = document.querySelector('dialog[open]') || document;
    const control = [...layer.querySelectorAll(selector)].find((found) => found.textContent.includes(text));
    if (!control || control.getAttribute('aria-disabled') === 'true') return null;
    control.scrollIntoView({ block: 'nearest' });
    const box = control.getBoundingClientRect();
    const middle = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


class Window:
    """A subclass supplies `go(url)`, `run(expression)`, and `act(kind, actions)` with WebDriver's actions."""

    def evaluate(self, function, *arguments):
        return json.loads(self.run(f"JSON.stringify([({function})(...{json.dumps(arguments)})])"))[0]

    def sees(self, text):
        until(lambda: text in self.evaluate("() => document.body.innerText"), what=repr(text))

    def tap(self, text, selector="button", times=1):
        x, y = until(lambda: self.evaluate(_FIND, selector, text), what=f"{selector} {text!r}")
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *click * times])

    def type(self, keys):
        self.act("key", [{"type": motion, "value": key} for key in keys for motion in ("keyDown", "keyUp")])
