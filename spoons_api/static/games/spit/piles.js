// Spit's piles, drawn as if the player's unanswered moves had been made. A card that such a move uncovers stays face
// down.

import { cardBack, cardFace, cardGap, cardName, rankOf } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { spoken } from '../../ui/widgets.js';
import { count } from '../../ui/words.js';

/** @import { Move, Pile, SpitRound } from 'spoons-api-client' */

/** @typedef {Pile & { unanswered?: boolean }} ShownPile */

export const faceDown = (/** @type {Pile} */ pile) => Math.max(pile.count - (pile.face_up ?? 1), 0);

/** @type {(from: Pile, to: Pile) => boolean} Whether the cards as shown allow a slide that the view offers. */
export const canSlide = (from, to) =>
  Boolean(from.top && (!to.count || (to.top && rankOf(to.top) === rankOf(from.top))));

/**
 * @param {SpitRound} round
 * @param {string} player
 * @param {readonly Move[]} moves The player's unanswered moves.
 * @returns {{ slots: ShownPile[], centre: Record<string, ShownPile> }}
 */
export function pilesAfter(round, player, moves) {
  const slots = round.seats[player].slots.map((pile) => ({ ...pile }));
  const centre = Object.fromEntries(Object.entries(round.centre).map(([owner, pile]) => [owner, { ...pile }]));
  /** @type {(from: Pile, to: Pile) => void} */
  const shift = (from, to) => {
    Object.assign(to, { top: from.top, count: to.count + 1, face_up: to.count + 1 - faceDown(to), unanswered: true });
    Object.assign(from, { top: null, count: from.count - 1, face_up: (from.face_up ?? 1) - 1, unanswered: true });
  };
  // A view can include a move just before the move's answer comes, so skip any move that the view shows already.
  for (const move of moves) {
    if (move.type === 'play' && slots[move.slot - 1].top === move.card)
      shift(slots[move.slot - 1], centre[move.centre]);
    if (move.type === 'slide' && canSlide(slots[move.from - 1], slots[move.to - 1])) {
      shift(slots[move.from - 1], slots[move.to - 1]);
    }
  }
  return { slots, centre };
}

/**
 * @param {Pile} pile
 * @param {string} place The pile's name, for a screen reader.
 */
export function stack({ top, count: cards }, place) {
  const about = cards ? `${top ? cardName(top) : 'face down'}, ${count(cards, 'card')}` : 'empty';
  return [
    top ? cardFace(top) : cards ? cardBack() : cardGap(),
    cards > 1 && h('span.depth', { 'aria-hidden': true }, cards),
    spoken(`${place}: ${about}`),
  ];
}
