// Keys and fingers.

import { create } from '../ui/dom.js';
import { notify, shownSheet } from '../ui/shell.js';
import { spoon } from '../ui/widgets.js';

const DRAG_PX = 56;
const TAP_MS = 250;

let heldSince = 0;

/**
 * `bindings()` maps key names to `{ down, up }` as things stand. Returns a function that stops listening.
 * Enter is left to a focused control. A bound Space is not, but for the buttons that show when play has stopped.
 */
export function listenToKeys(bindings) {
  const held = new Map();
  // The digit row of some layouts types other characters.
  const nameOf = (event) => /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key?.toLowerCase();

  function down(event) {
    const name = nameOf(event);
    if (shownSheet() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && held.has(name)) return event.preventDefault();
    if (event.target.closest(name === 'enter' ? 'button, a, input, select' : 'input, select, .interlude button'))
      return;
    const binding = bindings()[name];
    if (!binding) return;
    event.preventDefault();
    held.set(name, binding);
    if (!event.repeat) binding.down();
  }

  function up(event) {
    const binding = held.get(nameOf(event));
    if (!binding) return;
    event.preventDefault();
    held.delete(nameOf(event));
    binding.up?.();
  }

  const listening = new AbortController();
  addEventListener('keydown', down, { signal: listening.signal });
  addEventListener('keyup', up, { signal: listening.signal });
  return () => listening.abort();
}

/** Props for acting as a finger lands, not as it lifts. The keyboard and screen readers still click. */
export function onPress(action, onClick = action) {
  return {
    onpointerdown: (event) => event.button === 0 && action(event),
    onmousedown: (event) => event.preventDefault(), // Taking the focus would change what Enter does.
    onclick: (event) => event.detail === 0 && onClick(),
    oncontextmenu: (event) => event.preventDefault(),
  };
}

/** Props for a control that is held. A mere tap is not released: one mouse cannot hold this and press another. */
export function onHold(start, release) {
  function hold(event) {
    heldSince = event.timeStamp;
    event.currentTarget.setPointerCapture(event.pointerId);
    start();
  }
  const letGo = (event) => event.timeStamp - heldSince > TAP_MS && release();
  return { ...onPress(hold, start), onpointerup: letGo, onpointercancel: letGo };
}

/** Props for pulling a spoon away. What moves is a copy outside the screen, which no redraw touches. */
export function onDrag(action) {
  return onPress((start) => {
    const copy = create(spoon({ class: { dragged: true } }));
    const dragging = new AbortController();
    const follow = ({ clientX, clientY }) => (copy.style.translate = `${clientX}px ${clientY}px`);
    const listen = (type, handler) =>
      addEventListener(type, (event) => event.pointerId === start.pointerId && handler(event), {
        signal: dragging.signal,
      });
    let pulled = false;

    function drop() {
      dragging.abort();
      copy.remove();
      if (!pulled) notify('Drag a spoon towards you to take it.');
    }

    listen('pointermove', (event) => {
      follow(event);
      if (pulled || Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < DRAG_PX) return;
      pulled = true;
      action();
    });
    listen('pointerup', drop);
    listen('pointercancel', drop);
    follow(start);
    document.getElementById('effects').append(copy);
  }, action);
}
