// The wording of the API's refusals for players. A refusal's own `detail` is for programmers, and is never shown.

import { games } from '../catalog.js';
import { ApiError } from '../connection.js';

/** @typedef {Record<string, string | null>} Wording A text for each error code. Null means that nothing is shown. */

const BUSY = 'The server is busy. Try again in a moment.';
const UNEXPECTED = 'That did not work. Reload the page and try again.';
/** @type {Wording} */
const REFUSALS = {
  unreachable: 'The server is not answering. Check the connection and try again.',
  store_unavailable: BUSY,
  server_full: BUSY,
  internal_error: 'Something went wrong on the server. Try again.',
  too_slow: 'The connection is too slow just now. Try again.',
  too_large: 'That is far too long. Shorten it and try again.',
  rate_limited: 'That was a lot at once. Wait a little and try again.',
  no_such_table: 'No table has that code, or the table is private. Check it with the host.',
  no_such_player: 'That player is no longer at the table.',
  no_such_round: 'That round has not been played yet.',
  bad_token: 'This device no longer has its place at the table. Reload the page to see why.',
  host_only: 'Only the host can do that. Ask them.',
  opener_only: 'Only the device that opened the table can do that. To add a host, choose a player under Seats.',
  player_present: 'That player’s device is online. They can move their own seat, from their menu.',
  match: 'That is a quick match, which nobody can join by its code. You can watch it.',
  players_only: 'Only a player can do that. Take a seat first.',
  not_allowed: 'This table does not allow that. Ask the host.',
  table_full: 'The table is full. Watch or sit out until a seat is free.',
  bad_key: 'This server lets only its operator open tables. Join one by its room code.',
  table_locked: 'The host has locked this table. Ask them to unlock it, or watch.',
  host_present: 'The host is back, so there is no need to take over.',
  no_such_transfer: 'Those letters do not work. They are good once, for five minutes: ask for new ones.',
  already_started: 'That game has started. Watch it, or join for the next one.',
  name_taken: 'Someone at this table has that name. Add an initial, or choose another.',
  too_few_players: 'There are too few players. Wait for more, or add a computer.',
  round_not_over: 'This round is still being played. Finish it first.',
  not_playing: 'No game is being played just now.',
  paused: 'The game is paused. It has to be resumed first.',
  too_soon: 'You fumbled. Wait a second.',
  // These only mean that the game had moved on, which the next view shows.
  closed: null,
  wrong_round: null,
  round_over: null,
  card_not_held: null,
};
/** @type {Record<string, string>} */
const FIELDS = { name: 'A name needs 1 to 24 letters or signs that can be seen.' };

/** An error that the page itself raises about the user's input. Its message is shown as it is. */
export class Objection extends Error {}

export const codeOf = (/** @type {unknown} */ error) => (error instanceof ApiError ? error.code : null);

/**
 * @param {unknown} error An `ApiError` or an `Objection`. Any other error is thrown again.
 * @param {Wording} [here] Wording that overrides the usual one.
 */
export function refusalText(error, here) {
  if (error instanceof Objection) return error.message;
  if (!(error instanceof ApiError)) throw error;
  const [field] = Object.keys(error.problem.errors ?? {});
  /** @type {Wording} */
  const wording = Object.assign({ invalid: FIELDS[field] }, REFUSALS, ...games.map((game) => game.refusals), here);
  return wording[error.code] === undefined ? UNEXPECTED : wording[error.code];
}

/** Returns the wording for an error code, to explain a refusal before the request is made. */
export const wordsFor = (/** @type {string} */ code) => REFUSALS[code];
