// A table's game and options, as this browser prefers them.

import { preferences, preferredOptions } from '../storage.js';

/** @import { Game, Mode, Options } from '../types.js' */

/**
 * Returns `game` and `options`, for a request that opens or changes a table.
 * @param {Game} game
 * @param {Mode} mode
 * @param {Options} [chosen] Options that override the preferred ones.
 */
export function setupFor(game, mode, chosen) {
  const options = { ...preferredOptions(game), ...preferences().pace, ...chosen, ...mode.options };
  return { game: game.name, options: game.reconcile?.(options) ?? options };
}

/** Returns the number and the level of the computers for a practice game. */
export function opponents(/** @type {Game} */ { players }) {
  const { computers, level } = preferences();
  return { number: Math.min(computers, players.most - 1), level };
}
