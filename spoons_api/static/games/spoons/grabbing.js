// Taking a spoon, by a tap or a drag.

import { onLanding, onPress } from '../../table/input.js';
import { spoon } from '../../ui/cards.js';
import { byId, create } from '../../ui/dom.js';
import { notify } from '../../ui/shell.js';

/** @import { SpoonsTable } from './types.js' */

const DRAG_PX = 56;

/**
 * Not limited to `can`: a false grab is part of the game, and the server judges it.
 * @param {SpoonsTable} table
 */
export function grab(table) {
  if (table.inPlay) table.move({ type: 'grab' });
}

/**
 * What moves is a copy outside the screen, which no redraw touches.
 * @param {PointerEvent} start
 * @param {() => void} action
 */
function drag(start, action) {
  const copy = create(spoon({ class: { dragged: true } }));
  const dragging = new AbortController();
  const follow = (/** @type {PointerEvent} */ at) => (copy.style.translate = `${at.clientX}px ${at.clientY}px`);
  /** @type {(type: 'pointermove' | 'pointerup' | 'pointercancel', handler: (event: PointerEvent) => void) => void} */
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
  byId('effects').append(copy);
}

/**
 * Props for whatever a spoon is taken from.
 * @param {SpoonsTable} table
 */
export function onGrab(table) {
  const take = () => grab(table);
  return table.view.options.grab_gesture === 'drag' ? onLanding((start) => drag(start, take), take) : onPress(take);
}
