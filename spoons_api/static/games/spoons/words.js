// The wording of Spoons' letters, results and refusals.

import { rankName, rankOf } from '../../ui/cards.js';
import { h, verbatim } from '../../ui/dom.js';
import { SEAT_EM, widthInEm } from '../../ui/measure.js';
import { does, is, youOrName } from '../../ui/names.js';
import { creditText, VOID_TEXT } from '../../ui/words.js';

/** @import { Grab, Player, SpoonsResult, SpoonsView } from 'spoons-api-client' */

// Must match the `letter-spacing` of `.letters` in felt.css.
const LETTER_SPACING_EM = 0.06;

export const REFUSALS = {
  spoons_covered: 'The spoons are covered. Peek first.',
  result_final: 'That round was in an earlier game, and cannot be changed.',
  already_reported: 'That round already has another result. Tap a name again to change it.',
  player_out: 'That player was not in that round.',
  passing_stopped: null,
  peek_not_ready: null,
  hand_full: null,
  nothing_to_draw: null,
  draw_first: null,
  already_passed: null,
};

export const isSuddenDeath = (/** @type {unknown} */ word) => [...String(word)].length === 1;
export const fourOf = (/** @type {string} */ rank) => `four ${rankName(rank)}s`;
export const stampText = (/** @type {Grab} */ { ms }) => (ms ? `${ms} ms` : 'first');

const fitsOnASeat = (/** @type {string} */ word) => widthInEm(word) + [...word].length * LETTER_SPACING_EM <= SEAT_EM;

/**
 * Draws the word with a player's letters highlighted, or "2 of 9" if the word is too wide for a seat.
 * @param {Player['letters']} taken
 * @param {string} word
 */
export function letters(taken, word) {
  if (isSuddenDeath(word)) return null;
  const spelt = taken ?? '';
  const [had, length] = [[...spelt].length, [...word].length];
  const props = { role: 'img', 'aria-label': spelt ? `Letters: ${[...spelt].join(' ')}` : 'No letters' };
  if (!fitsOnASeat(word)) return h('span.letters', props, had ? h('b', had) : 0, ` of ${length}`);
  return h('span.letters', { ...props, translate: 'no' }, h('b', spelt), word.slice(spelt.length));
}

/** Draws only the letters that a player has, for a scorecard or a replay. Sudden death shows none. */
export const speltLabel = (/** @type {Player['letters']} */ spelt, /** @type {string} */ word) =>
  spelt && !isSuddenDeath(word) && h('b.spelt', { translate: 'no' }, spelt);

/**
 * @param {SpoonsView} view
 * @param {SpoonsResult} result
 */
function penalty(view, { loser, letter }) {
  const spelledOut =
    letter && view.players.some((player) => player.id === loser && player.letters === view.options.word);
  if (isSuddenDeath(view.options.word)) return `${does(view, loser, 'drop')} out`;
  const isLatest = view.round?.result?.loser === loser && view.round.result.letter === letter;
  return `${does(view, loser, 'take')} the ${verbatim(letter)}${spelledOut && isLatest ? ': out!' : ''}`;
}

/**
 * Says who began the race, and how the loser lost it.
 * @param {SpoonsView} view
 * @param {SpoonsResult} result
 */
function raceText(view, { grabs, hands, loser }) {
  const [first] = grabs;
  if (!first) return 'Left without a spoon';
  // The first grabber may have passed one of the four cards since, so the rank may not be known.
  const ranks = hands[first.player].map(rankOf);
  const four = ranks.find((rank) => ranks.filter((other) => other === rank).length >= 4);
  const start = `${youOrName(view, first.player)} had ${four ? fourOf(four) : 'four of a kind'}`;
  const lost = grabs.find(({ player }) => player === loser);
  const last = grabs.filter(({ spoon }) => spoon).pop();
  if (!lost || !last) return `${start}. ${youOrName(view, loser)} did not grab in time`;
  if (lost.ms <= last.ms) return `${start}. ${youOrName(view, last.player)} got to the last spoon first`;
  return `${start}. ${youOrName(view, loser)} missed the last spoon by ${lost.ms - last.ms} ms`;
}

/**
 * @param {SpoonsView} view
 * @param {SpoonsResult} result
 * @returns {[string, string]}
 */
export function resultText(view, result) {
  switch (result.reason) {
    case 'no_spoon':
      return [penalty(view, result), raceText(view, result) + creditText(view, result.grabs)];
    case 'false_grab':
      return [penalty(view, result), 'A false grab: no four of a kind, and no spoon had gone'];
    case 'stall':
      return ['No letter', 'Nobody could make four of a kind'];
    default:
      return VOID_TEXT;
  }
}

/** @param {SpoonsView} view */
export function victoryText(view) {
  const result = view.round?.result;
  const { ends, word } = view.options;
  const firstOut = ends === 'first_out' && view.players.find((player) => player.letters === word);
  if (firstOut && isSuddenDeath(word)) return `${is(view, firstOut.id)} the first one out`;
  if (firstOut) return `The fewest letters. ${youOrName(view, firstOut.id)} spelt ${verbatim(word)}`;
  if (!result?.loser) return 'Everyone else is out, or has left';
  if (result.reason === 'no_spoon' && result.grabs.length) return `The last one in. ${resultText(view, result)[1]}`;
  const mistake = result.reason === 'false_grab' ? 'grabbed too early' : 'missed the last spoon';
  return `The last one in. ${youOrName(view, result.loser)} ${mistake}`;
}
