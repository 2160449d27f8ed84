// Who counts towards a table's size, and whether it has room for one more. This follows the server's rules.

import { gameNamed, modeOf, mostPlayers } from '../catalog.js';

/** @import { View } from 'spoons-api-client' */

export const isGameOn = (/** @type {View} */ { status }) => status === 'playing' || status === 'paused';

/** Returns the players who would be in a game that started now. */
export const entrants = (/** @type {View} */ { players }) => players.filter((one) => !one.left && !one.sitting_out);

/** @param {View} view */
export function isFull(view) {
  const inGame = isGameOn(view) ? view.players.filter(({ benched, left, out }) => !benched && !(left && out)) : [];
  const taken = new Set([...entrants(view), ...inGame]).size;
  return taken >= Math.min(view.room.max_players ?? Infinity, mostPlayers(gameNamed(view.game), modeOf(view)));
}

/**
 * Returns why a newcomer could not play now, as the server's error code or `match`, or null if there is a seat.
 * @param {View} view
 */
export function barToJoining(view) {
  const { status, room, match } = view;
  if (match) return 'match';
  if (room.locked) return 'table_locked';
  if (isFull(view)) return 'table_full';
  const isSeating =
    status === 'finished' ? room.auto_start : !isGameOn(view) || gameNamed(view.game).takesLateArrivals(view);
  return isSeating ? null : 'already_started';
}
