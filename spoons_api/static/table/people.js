// The people at a table: who is connected, who is a host, and who is ready or sitting out.

import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { count, standing } from '../ui/words.js';
import { entrants, isFull } from './capacity.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Table } from './table.js' */

const POOR_ROUND_TRIP_MS = 200;

/** @type {(table: Table, player: Player) => boolean} */
export const isOffline = ({ presence }, { id }) => presence?.players[id]?.online === false;

/**
 * Returns the note beside a seat, such as "offline" or "sitting out", or null.
 * @param {Table} table
 * @param {Player} player
 */
export function seatNote(table, player) {
  const slow = (table.presence?.players[player.id]?.rtt_ms ?? 0) >= POOR_ROUND_TRIP_MS;
  const sitsOut = table.view.status === 'lobby' && player.sitting_out;
  return (
    (sitsOut ? 'sitting out' : standing(player)) ?? (isOffline(table, player) ? 'offline' : slow ? 'slow link' : null)
  );
}

/**
 * Draws the light that shows whether a player is online. Computers and guests have none.
 * @param {Table} table
 * @param {Player} player
 */
export function onlineLight({ presence }, { id }) {
  const online = presence?.players[id]?.online;
  const props = { role: 'img', 'aria-label': online ? 'Online' : 'Offline', class: { online } };
  return online !== undefined && h('span.light', props);
}

/** @type {(table: Table, player: Player) => import('../types.js').Child} Draws a host's crown. */
export const hostMark = ({ seat }, { host }) =>
  host && !seat.practice && h('span.crown', { role: 'img', 'aria-label': 'Host', title: 'Host' });

/** @param {Table} table */
export function startingText(table) {
  const startsAt = table.view.starts_at;
  return startsAt ? `Starts in ${Math.max(Math.ceil((startsAt - table.now) / 1000), 0)}` : null;
}

/** @param {Table} table */
export function shortfallText({ game, view }) {
  const missing = game.players.least - entrants(view).length;
  return missing > 0 ? `Needs ${count(missing, 'more player')}` : null;
}

/**
 * Says how many people are ready. Like the server, it counts only those who are online or ready.
 * @param {Table} table
 */
export function readinessText(table) {
  const people = entrants(table.view).filter((one) => one.kind === 'human' && (one.ready || !isOffline(table, one)));
  const ready = people.filter((person) => person.ready).length;
  return table.view.room.auto_start && people.length > 0 ? `${ready} of ${people.length} ready` : null;
}

/**
 * @param {Table} table
 * @param {Player} player
 * @param {{ ready?: boolean, sitting_out?: boolean, host?: boolean }} changes
 */
export function changePlayer(table, { id }, changes) {
  const full = changes.sitting_out
    ? 'Too many are sitting out already.'
    : 'The game is full. Someone else has to sit out first.';
  return table.call('PATCH', `/players/${id}`, changes, { table_full: full });
}

/** @param {Table} table */
export function readyButton(table) {
  const { me, view } = table;
  if (!me || !view.room.auto_start || (me.sitting_out && isFull(view))) return null;
  const props = { kind: table.isHost ? 'plain.ready' : 'primary.ready', 'aria-pressed': me.ready };
  return button('Ready', () => changePlayer(table, me, { ready: !me.ready }), props);
}

/**
 * Draws the button for sitting out or joining in, which takes effect at the next game.
 * @param {Table} table
 * @param {Player} player
 */
export function sitOutButton(table, player) {
  const labels =
    table.view.status === 'lobby' ? ['Sit out', 'Join in'] : ['Sit out the next game', 'Play the next game'];
  const toggle = () => changePlayer(table, player, { sitting_out: !player.sitting_out });
  return button(labels[Number(player.sitting_out)], toggle);
}
