// Acts events out over the board, which already shows where everything ends up.

import { create, h } from '../ui/dom.js';
import { notify } from '../ui/shell.js';
import { cardBack, cardFace, spoon } from '../ui/widgets.js';

const FLIGHT_MS = 380;
const QUICK_FLIGHT_MS = 160;
const layer = document.getElementById('effects');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

const anchor = (name) => document.querySelector(`[data-anchor="${name}"]`);
const staysStill = () => reducedMotion.matches || document.hidden;

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${x + width / 2}px ${y + height / 2}px`;
}

function play(description, keyframes, timing) {
  const element = layer.appendChild(create(description));
  element.animate(keyframes, timing).onfinish = () => element.remove();
}

function fly(thing, from, to, duration = FLIGHT_MS) {
  const ends = [anchor(from), anchor(to)];
  if (staysStill() || ends.includes(null)) return;
  const keyframes = { translate: ends.map(centreOf), rotate: ['8deg', '-10deg'], opacity: [1, 1, 1, 1, 0.3] };
  play(h('span.flying', thing), keyframes, { duration, easing: 'ease-in-out' });
}

// One pulse, never a strobe. With reduced motion it is a steady frame round the screen.
function flash() {
  if (document.hidden) return;
  if (reducedMotion.matches) play(h('div.flash.steady'), { opacity: [1, 1] }, 900);
  else play(h('div.flash'), { opacity: [1, 0] }, { duration: 650, easing: 'ease-out' });
}

export function nudge(name) {
  if (!staysStill()) anchor(name)?.animate({ translate: ['0', '-0.25rem', '0.25rem', '0'] }, 160);
}

export function animate(event, view) {
  const { player } = event;
  switch (event.type) {
    case 'card_drawn':
      return player === view.round?.dealer && fly(cardBack(), 'stock', player, QUICK_FLIGHT_MS);
    case 'card_passed':
      return fly(event.card ? cardFace(event.card) : cardBack(), player, event.to ?? 'trash');
    case 'stock_recycled':
      return fly(cardBack(), 'trash', 'stock');
    case 'round_dealt':
      return Object.keys(view.round?.seats ?? {}).forEach((id) => fly(cardBack(), 'stock', id));
    case 'spoon_taken':
      if (event.alert) flash();
      return (view.options.alert === 'loud' || player === view.you?.player) && fly(spoon(), 'spoons', player);
    case 'card_played':
      return fly(cardFace(event.card), `${player} ${event.slot}`, `${event.centre} centre`, QUICK_FLIGHT_MS);
    case 'card_slid':
      return fly(cardFace(event.card), `${player} ${event.from}`, `${player} ${event.to}`, QUICK_FLIGHT_MS);
    case 'cards_spat':
      return Object.keys(event.cards).forEach((id) => fly(cardBack(), `${id} spit`, `${id} centre`, QUICK_FLIGHT_MS));
    case 'slap_opened':
      return flash();
    case 'fumbled':
      return notify('Too early! You fumble for a second.');
  }
}
