// The badge beside a player's name that counts their wins at this table.

import { h } from '../ui/dom.js';
import { count } from '../ui/words.js';

/** @import { Table } from './table.js' */

/**
 * Draws the badge, or returns null for someone who has not won a game.
 * @param {Table} table
 * @param {{ id: string }} player
 */
export function winsBadge({ view, records }, player) {
  const hasHadAGame = view.game_number > 1 || view.status === 'finished';
  const wins = hasHadAGame && records.standings()?.players.find(({ id }) => id === player.id)?.wins;
  return wins ? h('span.wins', { role: 'img', 'aria-label': count(wins, 'win') }, `★ ${wins}`) : null;
}
