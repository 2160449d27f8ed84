// The list of games, for the shared screens. `main.js` fills it, so that no shared file imports a game.

/** @import { View } from 'spoons-api-client' */
/** @import { Game, Mode, Options } from './types.js' */

/** @type {Game[]} */
export const games = [];

export const gameNamed = (/** @type {string} */ name) => games.find((game) => game.name === name) ?? games[0];

export const optionsOf = (/** @type {View} */ view) => /** @type {Options} */ ({ ...view.options });

/** @type {(game: Game, mode: Mode) => number} */
export const mostPlayers = (game, mode) => mode.seats ?? game.players.most;

/** @param {View} view */
export function modeOf(view) {
  const { modes } = gameNamed(view.game);
  const inForce = optionsOf(view);
  return modes.find(({ options }) => Object.keys(options).every((name) => options[name] === inForce[name])) ?? modes[0];
}
