// Keys and fingers.

import { listen } from '../ui/listen.js';
import { shownSheet } from '../ui/shell.js';

/** @import { KeyBindings, Props } from '../types.js' */

const TAP_MS = 250;

let heldSince = 0;

/** The character where it is a Latin one, and otherwise the key's place: Russian has no D, and French no plain 1. */
function keyName(/** @type {KeyboardEvent} */ { key = '', code }) {
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  return (place && !/^[a-z]$/i.test(key) && (code.startsWith('Digit') || key > '~') ? place : key).toLowerCase();
}

/**
 * Enter is left to a focused control. A bound Space is not, but for the buttons that show when play has stopped.
 * @param {() => KeyBindings} bindings As things stand.
 * @param {AbortSignal} signal Stops the listening.
 */
export function listenToKeys(bindings, signal) {
  /** @type {Map<string, KeyBindings[string]>} */
  const held = new Map();

  /** @param {KeyboardEvent} event */
  function down(event) {
    const name = keyName(event);
    if (shownSheet() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && held.has(name)) return event.preventDefault();
    const itsOwners = name === 'enter' ? 'button, a, input, select' : 'input, select, .interlude button';
    const binding = bindings()[name];
    if (!binding || (event.target instanceof Element && event.target.closest(itsOwners))) return;
    event.preventDefault();
    held.set(name, binding);
    if (!event.repeat) binding.down();
  }

  /** @param {KeyboardEvent} event */
  function up(event) {
    const binding = held.get(keyName(event));
    if (!binding) return;
    event.preventDefault();
    held.delete(keyName(event));
    binding.up?.();
  }

  listen(window, 'keydown', down, signal);
  listen(window, 'keyup', up, signal);
}

/**
 * Props for acting as a finger lands, not as it lifts. The keyboard and screen readers still click.
 * @param {(event: PointerEvent) => unknown} action
 * @param {() => unknown} onClick
 * @returns {Props}
 */
export function onLanding(action, onClick) {
  const ignore = (/** @type {Event} */ event) => event.preventDefault();
  return {
    'data-instant': true,
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && action(event),
    onmousedown: ignore, // Taking the focus would change what Enter does.
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && onClick(),
    // What the press brings up under the finger must not get a click as the finger lifts.
    ontouchend: (/** @type {TouchEvent} */ event) => event.cancelable && ignore(event),
    oncontextmenu: ignore,
  };
}

export const onPress = (/** @type {() => unknown} */ action) => onLanding(action, action);

/**
 * Props for a control that is held. A mere tap is not released: one mouse cannot hold this and press another.
 * @param {() => unknown} start
 * @param {() => unknown} release
 * @returns {Props}
 */
export function onHold(start, release) {
  /** @param {PointerEvent} event */
  function hold(event) {
    heldSince = event.timeStamp;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    start();
  }
  const letGo = (/** @type {PointerEvent} */ event) => event.timeStamp - heldSince > TAP_MS && release();
  return { ...onLanding(hold, start), onpointerup: letGo, onpointercancel: letGo };
}
