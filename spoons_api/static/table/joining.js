// Joining a table by its room code, as a newcomer or as the same person again.

import { tableUrl } from '../addresses.js';
import { request } from '../connection.js';
import { forgetLeaving, prefer, rememberLeaving } from '../storage.js';
import { verbatim } from '../ui/dom.js';
import { isSameName } from '../ui/names.js';
import { codeOf, Objection, refusalText, wordsFor } from '../ui/refusals.js';
import { isFull } from './capacity.js';
import { lookAt, takeSeat } from './entry.js';

/** @import { Seated, Standings } from 'spoons-api-client' */
/** @import { Seat } from '../types.js' */

/**
 * Joins, and returns the seat.
 * @param {string} code
 * @param {{ name?: string, sitting_out?: boolean }} body
 * @param {Seat} [left] A seat that this browser left there. Its player comes back, with their id and their wins.
 * @returns {Promise<Seat | null>} Null if the token of `left` no longer counts, as when the seat had been moved.
 */
export async function askForSeat(code, body, left) {
  try {
    /** @type {Seated} */
    const { token, player } = await request('POST', `${tableUrl(code)}/players`, { token: left?.token, body });
    if (left) forgetLeaving(left);
    return { code, token, player, name: body.name };
  } catch (error) {
    if (!left || codeOf(error) !== 'bad_token') throw error;
    forgetLeaving(left);
    return null;
  }
}

/**
 * Throws an `Objection` if a person of this name is or was at the table. Otherwise someone who typed their own name on
 * a new phone would become a second player, with no wins.
 * @param {string} code
 * @param {string} name
 */
async function objectIfKnown(code, name) {
  /** @type {Promise<Standings>} */
  const reading = request('GET', `${tableUrl(code)}/standings`);
  const [view, standings] = await Promise.all([lookAt(code), reading]);
  const namesake = view.players.find((player) => isSameName(player.name, name));
  if (view.match) throw new Objection(wordsFor('match') ?? '');
  if (namesake && !namesake.left) {
    if (namesake.kind !== 'human') return;
    throw new Objection(`${wordsFor('name_taken')} If it is you, ask the host to move your seat to this device.`);
  }
  if (namesake || standings.players.some((player) => isSameName(player.name, name))) {
    const wayBack = 'If it is you, ask the host to bring you back, under Seats. If not, add an initial.';
    throw new Objection(`Someone called ${verbatim(name)} has played here and left. ${wayBack}`);
  }
}

/**
 * @param {string} code
 * @param {string} name
 * @param {{ left?: Seat, later?: boolean }} [how] `later` is for a table that has no seat just now: the player waits
 *   for the next game, or sits out if that is full too.
 */
export async function join(code, name, { left, later } = {}) {
  const body = { name, sitting_out: later };
  let seat = left && (await askForSeat(code, body, left));
  if (!seat) {
    await objectIfKnown(code, name);
    seat = /** @type {Seat} */ (await askForSeat(code, body));
  }
  prefer({ name });
  takeSeat(seat);
  if (!later) return;
  const path = `${tableUrl(code)}/players/${seat.player}`;
  if (!isFull(await lookAt(code)))
    request('PATCH', path, { token: seat.token, body: { sitting_out: false } }).catch(refusalText);
}

/**
 * Goes back to a seat that this browser holds, under this name. If its player has left since, they join again.
 * @param {Seat} seat
 * @param {string} name
 */
export async function rejoin(seat, name) {
  const { code, token } = seat;
  try {
    /** @type {{ player: string }} */
    const { player } = await request('GET', `${tableUrl(code)}/hand`, { token });
    if (name !== seat.name) await request('PATCH', `${tableUrl(code)}/players/${player}`, { token, body: { name } });
  } catch (error) {
    if (codeOf(error) !== 'bad_token') throw error;
    rememberLeaving(seat);
    return join(code, name, { left: seat });
  }
  prefer({ name });
  takeSeat({ ...seat, name });
}
