// A table's hosts: who they are, and how the table goes on when they have gone.

import { leftSeatsAt, preferences } from '../storage.js';
import { isSameName, whom } from '../ui/names.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { giveUpSeat, takeSeat } from './entry.js';
import { askForSeat } from './joining.js';

/** @import { Seat } from '../types.js' */
/** @import { Table } from './table.js' */

/** @param {Table} table */
export function hostsText({ view, isOpener }) {
  const players = view.players.filter(({ host }) => host).map(({ id }) => whom(view, id));
  if (players.length) return `${players.length > 1 ? 'Hosts' : 'Host'}: ${players.join(', ')}`;
  return `Host: ${isOpener ? 'this device' : 'the device that opened the table'}`;
}

/**
 * Returns the seconds until this device can take over as host, or null if it cannot. The count starts when this device
 * saw the host go offline, so it never ends before the server's does.
 * @param {Table} table
 */
function secondsToTakeOver({ me, isHost, view, hostGoneAt }) {
  const wait = view.room.host_claim_ms;
  if (isHost || wait === null || hostGoneAt === null || (!me && view.room.locked)) return null;
  return Math.max(Math.ceil((hostGoneAt + wait - performance.now()) / 1000), 0);
}

/**
 * Draws a player's button for taking over as host. A watcher has `watchersTakeOverButton`.
 * @param {Table} table
 */
export function takeOverButton(table) {
  if (!table.me || secondsToTakeOver(table) !== 0) return null;
  return button('Take over as host', () => table.call('POST', '/host/claim'));
}

/**
 * Makes a watcher a host. Only a player can claim, so the watcher first joins as sitting out, which works at a full or
 * finished table and puts them in no game.
 * @param {Table} table
 */
async function joinAndClaim(table) {
  const { id: code, players } = table.view;
  const names = [preferences().name || 'Host', 'Host', ...players.map((_, place) => `Host ${place + 2}`)];
  const name = names.find((one) => !players.some((player) => isSameName(player.name, one)));
  const [left] = leftSeatsAt(code);
  const returned = left && (await askForSeat(code, { sitting_out: true }, left));
  const seat = /** @type {Seat} */ (returned || (await askForSeat(code, { name, sitting_out: true })));
  try {
    await table.request('POST', '/host/claim', {}, seat.token);
  } catch (error) {
    giveUpSeat(seat);
    throw error;
  }
  takeSeat(seat);
}

/** @param {Table} table */
export function watchersTakeOverButton(table) {
  if (secondsToTakeOver(table) !== 0) return null;
  return button('Take over', () => table.attempt('claim', () => joinAndClaim(table)), { kind: 'primary' });
}

/** @param {Table} table */
export function waitingText(table) {
  if (table.hostGoneAt === null) return 'Waiting for the host';
  const seconds = secondsToTakeOver(table);
  return seconds ? `The host is offline. You can take over in ${seconds} s` : 'The host is offline';
}

/** @param {Table} table */
export function lockButton(table) {
  const { room, players } = table.view;
  const toggle = () => table.call('PATCH', '', { room: { locked: !room.locked } });
  const isOnlyDevice = !players.some((player) => player.kind === 'human' && !player.left && player !== table.me);
  const risk =
    'No other phone has a seat here, and none can get one at a locked table. If this device’s battery dies, nobody can take over. To be safe, make a second device a host first.';
  const askFirst = () => confirmFirst('Lock with one device?', risk, 'Lock anyway', toggle);
  return button(room.locked ? 'Unlock' : 'Lock', !room.locked && isOnlyDevice ? askFirst : toggle, { key: 'lock' });
}
