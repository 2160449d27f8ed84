// Quick matches. The server cannot tell that two tabs are one person, so the browser keeps to one waiting seat a game.

import { apiUrl, tableUrl } from '../addresses.js';
import { request } from '../connection.js';
import { forgetSeat, prefer, preferences, read, savedSeats, write } from '../storage.js';
import { codeOf, Objection } from '../ui/refusals.js';
import { button } from '../ui/widgets.js';
import { giveUpSeat, takeSeat } from './entry.js';

/** @import { Matched, View } from 'spoons-api-client' */
/** @import { Seat } from '../types.js' */
/** @import { Table } from './table.js' */

// A tab that is closed while it asks cannot say that it has stopped.
const LONGEST_ASKING_MS = 10_000;

/**
 * A seat of this browser's in a match that has not started.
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
 * Goes to a match, which is the one that another tab is waiting for, if there is one. It throws a refusal.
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
 * Leaves this match for another.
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
