// Cards, drawn and in words, and the pictures that go with them.

import { h } from './dom.js';

/** @import { Props } from '../types.js' */

// U+FE0E keeps phones from drawing the suits as emoji.
/** @type {Record<string, [pip: string, name: string]>} */
const SUITS = {
  S: ['♠\uFE0E', 'spades'],
  H: ['♥\uFE0E', 'hearts'],
  D: ['♦\uFE0E', 'diamonds'],
  C: ['♣\uFE0E', 'clubs'],
};
/** @type {Record<string, string>} */
const RANKS = { A: 'ace', K: 'king', Q: 'queen', J: 'jack' };

export const rankOf = (/** @type {string} */ card) => card.slice(0, -1);
export const rankName = (/** @type {string} */ rank) => RANKS[rank] ?? rank;
export const isRed = (/** @type {string} */ card) => 'HD'.includes(card.slice(-1));
export const cardName = (/** @type {string} */ card) => `${rankName(rankOf(card))} of ${SUITS[card.slice(-1)][1]}`;

/** @param {string} card */
export function cardFace(card) {
  const [pip] = SUITS[card.slice(-1)];
  return h(
    'span.card',
    { key: card, 'aria-hidden': true, translate: 'no', 'data-card': card, class: { red: isRed(card) } },
    h('span.index', rankOf(card), h('span', pip)),
    h('span.pip', pip),
  );
}

export const cardBack = () => h('span.card.back', { 'aria-hidden': true });
export const cardGap = () => h('span.card.gap', { 'aria-hidden': true });

/** Draws a spoon: a piece in Spoons, and also the emblem and the trophy of every game. */
export const spoon = (/** @type {Props} */ props = {}) => h('span.spoon', { 'aria-hidden': true, ...props });

export const emblem = () => h('div.emblem', spoon(), ['9C', '9D', '9S', '9H'].map(cardFace), spoon());
