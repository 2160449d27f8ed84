// Choosing who plays a game that has fewer seats than the table has people.

import { seatOnly } from '../table/lineup.js';
import { h } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { closeSheets, openSheet, redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';

/** @import { Table } from '../table/table.js' */
/** @import { Game } from '../types.js' */

/** Returns the players who can be chosen. Guests cannot, since they have no device to play on. */
export const candidates = (/** @type {Table} */ { view }) => view.players.filter(({ kind }) => kind !== 'guest');

/**
 * @param {Table} table
 * @param {Game} game
 * @param {() => unknown} [then] Called once the others are sitting out.
 */
export function askWhoPlays(table, game, then) {
  const { most } = game.players;
  /** @type {string[]} The chosen players' ids. Choosing one too many drops the earliest. */
  let chosen = [];

  function toggle(/** @type {string} */ id) {
    chosen = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id].slice(-most);
    redraw();
  }

  async function confirm() {
    if (!(await table.attempt('who plays', () => seatOnly(table, chosen)))) return;
    await then?.();
    closeSheets();
  }

  const draw = () => [
    h('p', `${game.title} is for ${most}. The others sit out and watch, and are back in when the game has room again.`),
    h(
      'div.fields',
      candidates(table).map((player) => {
        const props = { kind: 'plain.ready', key: player.id, 'aria-pressed': chosen.includes(player.id) };
        return button(wholeName(player), () => toggle(player.id), props);
      }),
    ),
    button(`Play ${game.title}`, confirm, { kind: 'primary', enabled: chosen.length === most }),
  ];
  openSheet({ title: `Which ${most === 2 ? 'two' : most} play?`, closeLabel: 'Cancel', draw });
}
