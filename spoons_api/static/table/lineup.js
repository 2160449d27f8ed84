// The host's changes to who plays. None of them may start a game that the host is still setting up.

import { preferences, saveSeat } from '../storage.js';
import { refusalText } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { entrants } from './capacity.js';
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
  const seated = entrants(view).length + 1;
  const wouldStart = view.room.auto_start && seated === game.players.least && seated < game.players.most;

  async function add() {
    if (wouldStart && (await clearReady(table))) {
      notify('Add more if you like. Then start the game, or have everyone press Ready again.');
    }
    await table.request('POST', '/players', computer);
  }

  // A second tap before the view changes asks for the same name, so `name_taken` is not shown.
  return table.attempt(computer, add, { name_taken: null });
}

/** @type {(table: Table, id: string, sittingOut: boolean) => Promise<unknown>} */
const setSittingOut = (table, id, sittingOut) => table.request('PATCH', `/players/${id}`, { sitting_out: sittingOut });

/**
 * Makes everyone but `chosen` sit out, and remembers them for `bringEveryoneIn`. It rejects if the server refuses.
 * @param {Table} table
 * @param {string[]} chosen
 */
export async function seatOnly(table, chosen) {
  const { seat, view } = table;
  const others = entrants(view)
    .map(({ id }) => id)
    .filter((id) => !chosen.includes(id));
  saveSeat(Object.assign(seat, { satOut: [...new Set([...(seat.satOut ?? []), ...others])] }));
  await clearReady(table);
  await Promise.all(others.map((id) => setSittingOut(table, id, true)));
  await Promise.all(chosen.map((id) => setSittingOut(table, id, false)));
}

/**
 * Undoes `seatOnly`, once the game has room again. Whoever chose to sit out, or cannot play this game, stays out.
 * @param {Table} table
 */
export async function bringEveryoneIn(table) {
  const { seat, view } = table;
  const waiting = view.players.filter((player) => player.sitting_out && seat.satOut?.includes(player.id));
  saveSeat(Object.assign(seat, { satOut: [] }));
  await Promise.all(waiting.map(({ id }) => setSittingOut(table, id, false).catch(refusalText)));
}
