// The wording of Spit's results and refusals.

import { does, youOrName } from '../../ui/names.js';
import { creditText, VOID_TEXT } from '../../ui/words.js';

/** @import { SpitResult, SpitView } from 'spoons-api-client' */

export const REFUSALS = { does_not_fit: null, slot_empty: null, slot_taken: null };

/** @type {(view: SpitView, result: SpitResult) => string} */
const cardCounts = (view, { cards }) =>
  Object.entries(cards)
    .map(([id, held]) => `${does(view, id, 'hold')} ${held}`)
    .join('. ');

/**
 * @param {SpitView} view
 * @param {SpitResult} result
 * @returns {[string, string]}
 */
export function resultText(view, result) {
  if (result.reason === 'outright') return [`${does(view, result.cleared, 'clear')} the table`, 'No cards left'];
  if (result.reason !== 'slap') return VOID_TEXT;
  const [first, second] = result.slaps;
  const margin = second?.ms > first.ms ? `, by ${second.ms - first.ms} ms` : '';
  const cause = result.cleared ? `${youOrName(view, result.cleared)} cleared` : 'No plays were left';
  return [
    `${does(view, result.claimed_by, 'slap')} first${margin}`,
    `${cause}, and the quicker slap took the smaller pile. ${cardCounts(view, result)}${creditText(view, result.slaps)}`,
  ];
}

/** @param {SpitView} view */
export function victoryText(view) {
  const leaver = view.players.find(({ forfeit }) => forfeit);
  if (leaver) return `${youOrName(view, leaver.id)} left, which is a forfeit`;
  const result = view.round?.result;
  if (!result || !view.winner || result.cards[view.winner] === 0) return 'The first with no cards left';
  return `Fewer cards after the last round. ${cardCounts(view, result)}`;
}
