// The ways to a table: opening one, or joining one.

import { apiUrl, currentAddress, plainLetters, seatPage, tableUrl, transferIn } from '../addresses.js';
import { gameNamed, modeOf } from '../catalog.js';
import { request } from '../connection.js';
import { forgetSeat, playersSeatAt, prefer, preferences, saveSeat, seatAt } from '../storage.js';
import { navigate } from '../ui/history.js';
import { codeOf, Objection, refusalText, wordsFor } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { fillAndStart } from './practice.js';
import { setupFor } from './setup.js';

/** @import { Opened, Redeemed, Seated, View } from 'spoons-api-client' */
/** @import { Game, Mode, Seat } from '../types.js' */

const HOST_CLAIM_MS = 20_000;
const SLOW_MS = 1000;

/** Goes to the table. Back then leads to the front page, not to the form that led here. */
export function takeSeat(/** @type {Seat} */ seat) {
  saveSeat(seat);
  navigate(seatPage(seat), { replace: Boolean(currentAddress().code) });
}

/**
 * A seat that this browser has at the table stays with it.
 * @param {string} code
 * @param {string} hostToken
 */
export function becomeHost(code, hostToken) {
  const held = playersSeatAt(code) ?? seatAt(code, true);
  if (held) forgetSeat(held);
  takeSeat({ ...held, code, hostToken });
}

/** @returns {Promise<View>} As a watcher sees it. */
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

/** @param {Game} game */
export function practise(game) {
  const body = { ...setupFor(game, game.modes[0]), name: preferences().name || 'You' };
  return open(body, async ({ table, host_token: hostToken, token }) => {
    try {
      await fillAndStart(table, (method, path, body) =>
        request(method, tableUrl(table.id) + path, { token: hostToken, body }),
      );
    } finally {
      takeSeat({ code: table.id, hostToken, token, practice: true });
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
  return open(body, ({ table, host_token: hostToken }) => takeSeat({ code: table.id, hostToken }));
}

/**
 * @param {string} game
 * @param {string} name
 */
export async function findMatch(game, name) {
  /** @type {Seated} */
  const { table, token, player } = await request('POST', apiUrl('/matches'), { body: { game, name } });
  prefer({ name });
  takeSeat({ code: table.id, token, player, name, match: true });
}

/**
 * Forgets a seat and leaves its table, so that nobody there waits for a ghost. It does not wait for the answer.
 * @param {Seat} seat
 */
export function giveUpSeat(seat) {
  const { code, token, hostToken, player, practice } = seat;
  forgetSeat(seat);
  if (practice) request('DELETE', tableUrl(code), { token: hostToken }).catch(refusalText);
  else if (player) request('DELETE', `${tableUrl(code)}/players/${player}`, { token }).catch(refusalText);
}

/**
 * The refusal that a newcomer would get now, or null if there is a seat.
 * @param {View} view
 */
export function barToJoining(view) {
  const game = gameNamed(view.game);
  const { status, room, players } = view;
  if (room.locked) return 'table_locked';
  const isOver = status === 'finished';
  if (isOver ? !room.auto_start : status !== 'lobby' && !game.takesLateArrivals(view)) return 'already_started';
  // During a game, a computer plays on in the seat of someone who left.
  const seated = players.filter(({ left, out }) => !(left && (out || isOver))).length;
  return seated >= Math.min(room.max_players ?? Infinity, game.players.most) ? 'table_full' : null;
}

/**
 * @param {string} code
 * @param {string} name
 */
async function objectIfOwnOldSeat(code, name) {
  const isThatName = (/** @type {string} */ other) => other.localeCompare(name, 'en', { sensitivity: 'accent' }) === 0;
  const view = await lookAt(code);
  const namesake = view.players.find((player) => isThatName(player.name));
  const { refereed } = modeOf(view);
  if (refereed && namesake?.kind === 'human' && !namesake.left) {
    throw new Objection(`${wordsFor('name_taken')} If it is you, ask the host to move your seat to this device.`);
  }
  if (!namesake?.left) return;
  const wayOn = refereed ? 'Ask the host to bring you back' : 'Watch until the next game';
  throw new Objection(`That name left this game, and stays on its scorecard. ${wayOn}, or add an initial to join now.`);
}

/**
 * @param {string} code
 * @param {string} name
 */
export async function join(code, name) {
  try {
    /** @type {Seated} */
    const { token, player } = await request('POST', `${tableUrl(code)}/players`, { body: { name } });
    prefer({ name });
    takeSeat({ code, token, player, name });
  } catch (error) {
    if (codeOf(error) === 'name_taken') await objectIfOwnOldSeat(code, name);
    throw error;
  }
}

/**
 * Goes back to a seat that this browser holds, under this name. If the seat has gone, it joins afresh.
 * @param {Seat} seat
 * @param {string} name
 */
export async function rejoin(seat, name) {
  const { code, token } = seat;
  try {
    /** @type {{ player: string }} */
    const { player } = await request('GET', `${tableUrl(code)}/hand`, { token });
    await request('PATCH', `${tableUrl(code)}/players/${player}`, { token, body: { name } });
  } catch (error) {
    if (codeOf(error) !== 'bad_token') throw error;
    forgetSeat(seat);
    return join(code, name);
  }
  prefer({ name });
  takeSeat({ ...seat, name });
}

/**
 * Uses up a transfer code.
 * @param {string} code
 * @param {string} typed Its letters, or the link that has them.
 * @returns {Promise<Redeemed>}
 */
export function redeem(code, typed) {
  const body = { code: plainLetters(transferIn(typed) ?? typed) };
  return request('POST', `${tableUrl(code)}/transfers/redeem`, { body });
}
