// Animates events over the board, which already shows the final state. `data-anchor` names the places to fly between.

import { byId, create, h } from '../ui/dom.js';

/** @import { Child } from '../types.js' */
/** @import { Description } from '../ui/dom.js' */

const FLIGHT_MS = 380;
export const QUICK_FLIGHT_MS = 160;
const SAID_MS = 2500;
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

const anchor = (/** @type {string} */ name) => document.querySelector(`[data-anchor="${name}"]`);
const staysStill = () => reducedMotion.matches || document.hidden;

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `translate(${x + width / 2}px, ${y + height / 2}px)`;
}

/**
 * @param {Description} description
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number | KeyframeAnimationOptions} timing
 */
function play(description, keyframes, timing, layer = 'effects') {
  const element = byId(layer).appendChild(create(description));
  element.animate(keyframes, timing).onfinish = () => element.remove();
}

/**
 * @param {Child} thing
 * @param {string} from
 * @param {string} to
 */
export function fly(thing, from, to, duration = FLIGHT_MS) {
  const [start, end] = [anchor(from), anchor(to)];
  if (staysStill() || !start || !end) return;
  const transform = [`${centreOf(start)} rotate(8deg)`, `${centreOf(end)} rotate(-10deg)`];
  const keyframes = { transform, opacity: [1, 1, 1, 1, 0.3] };
  play(h('span.flying', thing), keyframes, { duration, easing: 'ease-in-out' });
}

/**
 * Floats a chat message up from its sender's seat. It is drawn under the cards and spoons, so it hides none of them.
 * @param {string} text
 * @param {string} player
 */
export function float(text, player) {
  const seat = anchor(player)?.getBoundingClientRect();
  if (!seat || document.hidden) return;
  const at = (/** @type {number} */ rise) => `translate(${seat.x + seat.width / 2}px, calc(${seat.y}px - ${rise}rem))`;
  const keyframes = { transform: (reducedMotion.matches ? [0.5, 0.5] : [-0.5, 2]).map(at), opacity: [1, 1, 1, 1, 0] };
  play(
    h('span.flying', h('bdi.said', { class: { emoji: !/[\p{L}\d]/u.test(text) } }, text)),
    keyframes,
    { duration: SAID_MS, easing: 'ease-out' },
    'chatter',
  );
}

// Flashes the screen once. With reduced motion, it shows a steady frame round the screen instead.
export function flash() {
  if (document.hidden) return;
  if (reducedMotion.matches) play(h('div.flash.steady'), { opacity: [1, 1] }, 900);
  else play(h('div.flash'), { opacity: [1, 0] }, { duration: 650, easing: 'ease-out' });
}

/** @param {string} name */
export function nudge(name) {
  const transform = [0, -0.25, 0.25, 0].map((across) => `translateX(${across}rem)`);
  if (!staysStill()) anchor(name)?.animate({ transform }, 160);
}
