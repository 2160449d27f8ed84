// The animations, sounds and screen-reader text for Spit's events.

import { flash, fly, QUICK_FLIGHT_MS } from '../../effects/motion.js';
import { TUNES } from '../../effects/sound.js';
import { cardBack, cardFace, cardName } from '../../ui/cards.js';

/** @import { SpitView, TableEvent } from 'spoons-api-client' */

/**
 * @param {string} player
 * @param {string} card
 * @param {{ slot: number, centre: string } | { from: number, to: number }} way
 */
export function flyCard(player, card, way) {
  const [from, to] = 'slot' in way ? [way.slot, `${way.centre} centre`] : [way.from, `${player} ${way.to}`];
  fly(cardFace(card), `${player} ${from}`, to, QUICK_FLIGHT_MS);
}

/**
 * @param {TableEvent} event
 * @param {SpitView} view
 */
export function animate(event, { you, players }) {
  switch (event.type) {
    case 'card_played':
    case 'card_slid': {
      const flewWhenTapped =
        event.player === you?.player && !players.some(({ id, away }) => id === event.player && away);
      return flewWhenTapped || flyCard(event.player, event.card, event);
    }
    case 'cards_spat':
      return Object.keys(event.cards).forEach((id) => fly(cardBack(), `${id} spit`, `${id} centre`, QUICK_FLIGHT_MS));
    case 'slap_opened':
      return flash();
  }
}

/**
 * @param {TableEvent} event
 * @param {SpitView} view
 */
export function tune(event, { you }) {
  switch (event.type) {
    case 'card_played':
      return event.player === you?.player && TUNES.card;
    case 'cards_spat':
      return TUNES.deal;
    case 'slap_opened':
      return TUNES.alarm;
  }
}

/** @param {SpitView} view */
function playable({ you, round }) {
  const slots = [...new Set(you?.plays?.map(({ slot }) => slot))];
  return slots.length && round?.phase === 'playing' ? ` You can play slot ${slots.join(' or ')}.` : '';
}

export const urgentNews = (/** @type {TableEvent} */ event) => event.type === 'slap_opened' && 'Slap!';

/**
 * @param {TableEvent} event
 * @param {SpitView} view
 */
export function news(event, view) {
  switch (event.type) {
    case 'round_dealt':
      return 'A new round.';
    case 'card_played':
      return `${cardName(event.card)} played.${playable(view)}`;
    case 'card_slid':
      return event.player === view.you?.player && `Slid to slot ${event.to}.${playable(view)}`;
    case 'cards_spat':
      return `Spit: ${Object.values(event.cards).map(cardName).join(' and ')}.${playable(view)}`;
  }
}
