// Quick matches. A browser waits for only one match of each game, since the server would seat two tabs as two people.

import { apiUrl, tableUrl } from '../addresses.js';
import { request } from '../connection.js';
import { forgetSeat, prefer, preferences, read, savedSeats, write } from '../storage.js';
import { codeOf, Objection } from '../ui/refusals.js';
import { button } from '../ui/widgets.js';
import { giveUpSeat, takeSeat } from './entry.js';

/** @import { Matched, View } from 'spoons-api-client' */
/** @import { Seat } from '../types.js' */
/** @import { Table } from './table.js' */

// The `askingForMatch` lock expires after this long, since a tab that is closed while asking cannot release it.
const LONGEST_ASKING_MS = 10_000;

/**
 * Returns this browser's seat in a match that has not started, or null.
 * @param {string} game
 */
async function waitingSeat(game) {
  for (const seat of savedSeats().filter((one) => one.waiting && one.game === game)) {
    try {
      /** @type {View} */
      const view = await request('GET', tableUrl(seat.code), { token: seat.token });
      if (view.status === 'lobby') return seat;
    } catch (error) {
      if (codeOf(error) !== 'bad_token' && codeOf(error) !== 'no_such_table') throw error;
      forgetSeat(seat);
    }
  }
  return null;
}

/**
 * @param {string} game
 * @param {string} name
 * @returns {Promise<Seat>}
 */
async function newSeat(game, name) {
  /** @type {Matched} */
  const { table, token, player } = await request('POST', apiUrl('/matches'), { body: { game, name } });
  prefer({ name });
  return { code: table.id, token, player, name, game, match: true, waiting: true };
}

/**
 * Goes to the match that another tab is waiting in, or else to a new one. It rejects if the server refuses.
 * @param {string} game
 * @param {string} name
 * @param {() => void} [found] Called just before this page's screen changes.
 */
export async function findMatch(game, name, found) {
  if (Math.abs(Date.now() - read('askingForMatch', 0)) < LONGEST_ASKING_MS) {
    throw new Objection('This browser is already asking for a match. Try again in a moment.');
  }
  write('askingForMatch', Date.now());
  try {
    const seat = (await waitingSeat(game)) ?? (await newSeat(game, name));
    found?.();
    takeSeat(seat);
  } finally {
    write('askingForMatch', 0);
  }
}

/**
 * Draws the button that leaves this match for another.
 * @param {Table} table
 */
export function newMatchButton(table) {
  function leave() {
    table.leaving = true;
    giveUpSeat(table.seat);
  }
  const find = () => findMatch(table.game.name, preferences().name || (table.me?.name ?? ''), leave);
  return button('New match', () => table.attempt('match', find));
}
