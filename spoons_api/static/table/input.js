// Keyboard and pointer input.

import { listen } from '../ui/listen.js';
import { shownSheet } from '../ui/shell.js';

/** @import { KeyBindings, Props } from '../types.js' */

const TAP_MS = 250;

let heldSince = 0;

/**
 * Returns a key's name: its Latin letter, or else its position. A Russian layout has no D, and a French no unshifted 1.
 */
function keyName(/** @type {KeyboardEvent} */ { key = '', code }) {
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  return (place && !/^[a-z]$/i.test(key) && (code.startsWith('Digit') || key > '~') ? place : key).toLowerCase();
}

/**
 * Calls the bindings as keys go down and up. A focused control keeps Enter. Other keys go to the game, unless the focus
 * is in a field or on a button of a pause or a result.
 * @param {() => KeyBindings} bindings Returns the current bindings.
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
 * Returns props that act on pointer down, not on release. The keyboard and screen readers use `onClick`.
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
    // Cancel the click that follows a touch, or it would hit whatever the press has put under the finger.
    ontouchend: (/** @type {TouchEvent} */ event) => event.cancelable && ignore(event),
    oncontextmenu: ignore,
  };
}

export const onPress = (/** @type {() => unknown} */ action) => onLanding(action, action);

/**
 * Returns props for a control that is held down. A short tap does not call `release`, since a mouse cannot hold this
 * control and press another.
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
