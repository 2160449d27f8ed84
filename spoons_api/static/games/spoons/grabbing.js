// Taking a spoon, by a tap or a drag.

import { onLanding, onPress } from '../../table/input.js';
import { spoon } from '../../ui/cards.js';
import { byId, create } from '../../ui/dom.js';
import { listen } from '../../ui/listen.js';
import { notify } from '../../ui/shell.js';

/** @import { SpoonsTable } from './types.js' */

const DRAG_PX = 56;
const SHORTEST_DRAG_PX = 10;

/**
 * Whether the pointer has gone far enough for a drag. Towards a near edge of the screen, half the way there is enough.
 * @param {PointerEvent} start
 * @param {PointerEvent} now
 */
function isDrag(start, now) {
  const [across, down] = [now.clientX - start.clientX, now.clientY - start.clientY];
  const roomAcross = across > 0 ? innerWidth - start.clientX : start.clientX;
  const roomDown = down > 0 ? innerHeight - start.clientY : start.clientY;
  const nearsEdge = Math.abs(across) >= roomAcross / 2 || Math.abs(down) >= roomDown / 2;
  return Math.hypot(across, down) >= (nearsEdge ? SHORTEST_DRAG_PX : DRAG_PX);
}

/**
 * Sends a grab, even if `you.can` does not offer one: a false grab is part of the game, and the server judges it.
 * @param {SpoonsTable} table
 */
export function grab(table) {
  if (table.inPlay) table.move({ type: 'grab' });
}

/**
 * Drags a spoon after the pointer, and calls `action` once it is far enough. A copy is dragged, so redraws leave it
 * alone.
 * @param {PointerEvent} start
 * @param {() => void} action
 */
function drag(start, action) {
  const copy = create(spoon({ class: { dragged: true } }));
  const dragging = new AbortController();
  const follow = (/** @type {PointerEvent} */ at) =>
    (copy.style.transform = `translate(${at.clientX}px, ${at.clientY}px)`);
  /** @type {(type: 'pointermove' | 'pointerup' | 'pointercancel', handler: (event: PointerEvent) => void) => void} */
  const onPointer = (type, handler) =>
    listen(window, type, (event) => event.pointerId === start.pointerId && handler(event), dragging.signal);
  let pulled = false;

  function drop() {
    dragging.abort();
    copy.remove();
    if (!pulled) notify('Drag a spoon towards you to take it, or drag the button any way.');
  }

  onPointer('pointermove', (event) => {
    follow(event);
    if (pulled || !isDrag(start, event)) return;
    pulled = true;
    action();
  });
  onPointer('pointerup', drop);
  onPointer('pointercancel', drop);
  follow(start);
  byId('effects').append(copy);
}

/**
 * Returns the props for an element from which a spoon is grabbed.
 * @param {SpoonsTable} table
 */
export function onGrab(table) {
  const take = () => grab(table);
  return table.view.options.grab_gesture === 'drag' ? onLanding((start) => drag(start, take), take) : onPress(take);
}
