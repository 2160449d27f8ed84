// Opening a table, and taking or giving up a place at one.

import { apiUrl, currentAddress, plainLetters, seatPage, tableUrl, transferIn } from '../addresses.js';
import { request } from '../connection.js';
import { forgetSeat, playersSeatAt, preferences, rememberLeaving, saveSeat, seatAt } from '../storage.js';
import { navigate } from '../ui/history.js';
import { refusalText } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { fillAndStart } from './practice.js';
import { setupFor } from './setup.js';

/** @import { Opened, Redeemed, View } from 'spoons-api-client' */
/** @import { Game, Mode, Seat } from '../types.js' */

const HOST_CLAIM_MS = 20_000;
const SLOW_MS = 1000;

/** Saves a seat and goes to its table. The browser's Back then leads to the front page, not to the joining form. */
export function takeSeat(/** @type {Seat} */ seat) {
  saveSeat(seat);
  navigate(seatPage(seat), { replace: Boolean(currentAddress().code) });
}

/**
 * Goes to a table as its host, keeping any seat that this browser has there as a player.
 * @param {string} code
 * @param {string} hostToken
 */
export function becomeHost(code, hostToken) {
  const held = playersSeatAt(code) ?? seatAt(code, true);
  if (held) forgetSeat(held);
  takeSeat({ ...held, code, hostToken });
}

/** @returns {Promise<View>} The table as a spectator sees it. */
export const lookAt = (/** @type {string} */ code) => request('GET', tableUrl(code));

let opening = false;

/**
 * @param {object} body
 * @param {(opened: Opened) => unknown} enter
 */
async function open(body, enter) {
  if (opening) return;
  opening = true;
  const slow = setTimeout(notify, SLOW_MS, 'Waiting for the server…');
  try {
    await enter(await request('POST', apiUrl('/tables'), { body }));
  } catch (error) {
    notify(refusalText(error));
  } finally {
    clearTimeout(slow);
    opening = false;
  }
}

/**
 * @param {Game} game
 * @param {Seat['variant']} [variant]
 */
export function practise(game, variant) {
  const body = { ...setupFor(game, game.modes[0], variant), name: preferences().name || 'You' };
  return open(body, async ({ table, host_token: hostToken, token }) => {
    try {
      await fillAndStart(table, (method, path, body) =>
        request(method, tableUrl(table.id) + path, { token: hostToken, body }),
      );
    } finally {
      takeSeat({ code: table.id, hostToken, token, practice: true, variant });
    }
  });
}

/**
 * @param {Game} game
 * @param {Mode} mode
 */
export function host(game, mode) {
  const room = { auto_start: !mode.refereed, host_claim_ms: HOST_CLAIM_MS, chat: 'emoji' };
  const body = { ...setupFor(game, mode, { level_lag: true }), room };
  return open(body, ({ table, host_token: hostToken }) => takeSeat({ code: table.id, hostToken, opened: true }));
}

/**
 * Forgets a seat and leaves its table, so that nobody there waits for this player. It does not wait for the answer.
 * @param {Seat} seat
 */
export function giveUpSeat(seat) {
  const { code, token, hostToken, player, practice } = seat;
  rememberLeaving(seat);
  if (practice) request('DELETE', tableUrl(code), { token: hostToken }).catch(refusalText);
  else if (player) request('DELETE', `${tableUrl(code)}/players/${player}`, { token }).catch(refusalText);
}

/**
 * Redeems a transfer code.
 * @param {string} code
 * @param {string} typed The transfer code, or a link that has it.
 * @returns {Promise<Redeemed>}
 */
export function redeem(code, typed) {
  const body = { code: plainLetters(transferIn(typed) ?? typed) };
  return request('POST', `${tableUrl(code)}/transfers/redeem`, { body });
}
