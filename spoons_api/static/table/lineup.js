// The host's changes to who plays. None of them may start a game that the host is still setting up.

import { preferences } from '../storage.js';
import { notify } from '../ui/shell.js';
import { newComputers } from './computers.js';

/** @import { Table } from './table.js' */

/**
 * Makes everyone press Ready again, as the server does when the game or its options change.
 * @param {Table} table
 */
async function clearReady(table) {
  const ready = table.view.players.filter((player) => player.ready);
  await Promise.all(ready.map(({ id }) => table.request('PATCH', `/players/${id}`, { ready: false })));
  return ready.length > 0;
}

/** @param {Table} table */
export function addComputer(table) {
  const { game, view } = table;
  const [computer] = newComputers(view.players, 1, preferences().level);
  const seated = view.players.length + 1;
  const wouldStart = view.room.auto_start && seated === game.players.least && seated < game.players.most;

  async function add() {
    if (wouldStart && (await clearReady(table))) {
      notify('Add more if you like. Then start the game, or have everyone press Ready again.');
    }
    await table.request('POST', '/players', computer);
  }

  // Until the view has this computer, another tap asks for the same name, and is a mere repeat.
  return table.attempt(computer, add, { name_taken: null });
}
