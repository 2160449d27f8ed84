// The animations, sounds and screen-reader text for Spoons' events.

import { flash, fly, QUICK_FLIGHT_MS } from '../../effects/motion.js';
import { TUNES } from '../../effects/sound.js';
import { cardBack, cardFace, cardName, spoon } from '../../ui/cards.js';
import { does } from '../../ui/names.js';
import { count, sentences } from '../../ui/words.js';
import { fourOf, resultText } from './words.js';

/** @import { SpoonsView, TableEvent } from 'spoons-api-client' */

/**
 * @param {TableEvent} event
 * @param {SpoonsView} view
 */
export function animate(event, { round, options, players, you }) {
  switch (event.type) {
    case 'card_drawn':
      return options.stock && event.player === round?.dealer && fly(cardBack(), 'stock', event.player, QUICK_FLIGHT_MS);
    case 'card_passed': {
      const flewWhenTapped = event.card && !players.some(({ id, away }) => id === event.player && away);
      return flewWhenTapped || fly(event.card ? cardFace(event.card) : cardBack(), event.player, event.to ?? 'trash');
    }
    case 'stock_recycled':
      return fly(cardBack(), 'trash', 'stock');
    case 'round_dealt':
      return Object.keys(round?.seats ?? {}).forEach((id) => fly(cardBack(), 'stock', id));
    case 'spoon_taken':
      if (event.alert) flash();
      return (options.alert === 'loud' || event.player === you?.player) && fly(spoon(), 'spoons', event.player);
  }
}

/**
 * Returns the sound for an event. Getting four of a kind has none, since the players nearby would hear it.
 * @param {TableEvent} event
 * @param {SpoonsView} view
 */
export function tune(event, { you, options, round }) {
  switch (event.type) {
    case 'card_passed':
      return event.player === you?.player && TUNES.card;
    case 'spoon_taken':
      // With the Peek option a grab is secret, and a sound from one phone would tell the whole room.
      return !options.peek && (event.alert ? TUNES.alarm : options.alert === 'loud' && TUNES.clink);
    case 'round_ended':
      return Boolean(you?.player) && round?.result?.loser === you?.player && TUNES.loss;
  }
}

/**
 * @param {TableEvent} event
 * @param {SpoonsView} view
 */
export function urgentNews(event, view) {
  const four = view.you?.four_of_a_kind;
  const fourText = four ? `You have ${fourOf(four)}.` : undefined;
  switch (event.type) {
    case 'spoon_taken':
      return `${does(view, event.player, 'take')} a spoon.`;
    case 'peek_started':
      return event.spoons.holders.length ? 'A spoon has gone!' : `${count(event.spoons.left, 'spoon')}, all there.`;
    case 'card_drawn':
      return event.card && fourText;
    case 'round_dealt':
      return fourText;
  }
}

/**
 * Returns what a screen reader says for an event. Other players' passes are left out, since there are too many.
 * @param {TableEvent} event
 * @param {SpoonsView} view
 */
export function news(event, view) {
  const { you } = view;
  switch (event.type) {
    case 'round_dealt': {
      const hand = event.hand?.length ? ` You hold ${event.hand.map(cardName).join(', ')}.` : '';
      return `A new round. ${does(view, event.dealer, 'deal')}.${hand}`;
    }
    case 'card_drawn':
      return event.card && cardName(event.card);
    case 'card_passed':
      return event.to === you?.player && event.waiting === 1 && you.can.includes('draw') && 'A card waits.';
    case 'peek_ready':
      return 'You may peek.';
    case 'result_corrected':
      return sentences('Corrected', ...resultText(view, event.result));
  }
}
