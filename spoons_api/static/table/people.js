// The people at a table: who is connected, who is ready, and who takes over from a host who has gone.

import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { count, standing } from '../ui/words.js';
import { becomeHost } from './entry.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Table } from './table.js' */

const POOR_ROUND_TRIP_MS = 200;

/** @type {(table: Table, player: Player) => boolean} */
export const isOffline = ({ presence }, { id }) => presence?.players[id]?.online === false;

/**
 * What there is to say by a seat, if anything.
 * @param {Table} table
 * @param {Player} player
 */
export function seatNote(table, player) {
  const slow = (table.presence?.players[player.id]?.rtt_ms ?? 0) >= POOR_ROUND_TRIP_MS;
  return standing(player) ?? (isOffline(table, player) ? 'offline' : slow ? 'slow link' : null);
}

/**
 * Computers and guests have no device, and so no light.
 * @param {Table} table
 * @param {Player} player
 */
export function onlineLight({ presence }, { id }) {
  const online = presence?.players[id]?.online;
  const props = { role: 'img', 'aria-label': online ? 'Online' : 'Offline', class: { online } };
  return online !== undefined && h('span.light', props);
}

/** @param {Table} table */
export function startingText(table) {
  const startsAt = table.view.starts_at;
  return startsAt ? `Starts in ${Math.max(Math.ceil((startsAt - table.now) / 1000), 0)}` : null;
}

/** @param {Table} table */
export function shortfallText({ game, view }) {
  const missing = game.players.least - view.players.filter(({ left }) => !left).length;
  return missing > 0 ? `Needs ${count(missing, 'more player')}` : null;
}

/** @param {Table} table */
export function readinessText(table) {
  const { room, players } = table.view;
  const people = players.filter(({ kind, left }) => kind === 'human' && !left);
  const ready = people.filter((person) => person.ready).length;
  return room.auto_start && people.length > 0 ? `${ready} of ${people.length} ready` : null;
}

/** @param {Table} table */
export function readyButton(table) {
  const { me, view } = table;
  if (!me || !view.room.auto_start) return null;
  const toggle = () => table.callAsPlayer('PATCH', `/players/${me.id}`, { ready: !me.ready });
  const props = { kind: table.isHost ? 'plain.ready' : 'primary.ready', 'aria-pressed': me.ready };
  return button('Ready', toggle, props);
}

/**
 * Null if this device cannot take over. It counts from when it saw the host go, which is never before the server did.
 * @param {Table} table
 */
function secondsToTakeOver({ me, isHost, view, hostGoneAt }) {
  const wait = view.room.host_claim_ms;
  if (!me || isHost || wait === null || hostGoneAt === null) return null;
  return Math.max(Math.ceil((hostGoneAt + wait - performance.now()) / 1000), 0);
}

/** @param {Table} table */
export function takeOverButton(table) {
  if (secondsToTakeOver(table) !== 0) return null;
  async function claim() {
    /** @type {{ host_token: string }} */
    const claimed = await table.request('POST', '/host/claim');
    becomeHost(table.seat.code, claimed.host_token);
  }
  return button('Take over as host', () => table.attempt('claim', claim));
}

/** @param {Table} table */
export function waitingText(table) {
  if (table.hostGoneAt === null) return 'Waiting for the host';
  const seconds = secondsToTakeOver(table);
  return seconds ? `The host is offline. You can take over in ${seconds} s` : 'The host is offline';
}

/** @param {Table} table */
export function lockButton(table) {
  const { locked } = table.view.room;
  return button(locked ? 'Unlock' : 'Lock', () => table.call('PATCH', '', { room: { locked: !locked } }), {
    key: 'lock',
  });
}
