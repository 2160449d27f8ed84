// Wording that every game shares.

import { does, playedByComputer } from './names.js';

/** @import { Player, View } from 'spoons-api-client' */
/** @import { Choices, Level } from '../types.js' */

/** @type {Choices<Level>} */
export const LEVELS = [
  ['easy', 'Easy'],
  ['standard', 'Standard'],
  ['expert', 'Expert'],
];
/** @type {[string, string]} */
export const VOID_TEXT = ['Round void', 'It does not count'];

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

export const winnerText = (/** @type {View} */ view) =>
  view.winner ? `${does(view, view.winner, 'win')}!` : 'Nobody is left';

/** @param {Player} player */
export function standing(player) {
  if (player.left) return playedByComputer(player) ? 'computer' : 'left';
  return player.out ? 'out' : player.away ? 'away' : null;
}
