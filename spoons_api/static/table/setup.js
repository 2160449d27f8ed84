// A table's game and options, as this browser prefers them.

import { preferences, preferredOptions } from '../storage.js';

/** @import { Game, Mode, Options } from '../types.js' */

/**
 * The part of the body that opens or changes a table.
 * @param {Game} game
 * @param {Mode} mode
 * @param {Options} [chosen] In place of the preferred ones.
 */
export function setupFor(game, mode, chosen) {
  const options = { ...preferredOptions(game), ...preferences().pace, ...chosen, ...mode.options };
  return { game: game.name, options: game.reconcile?.(options) ?? options };
}

/** How many computers to practise against, and how good. */
export function opponents(/** @type {Game} */ { players }) {
  const { computers, level } = preferences();
  return { number: Math.min(computers, players.most - 1), level };
}
