// How to join this table: in the lobby, and in the menu.

import { h } from '../ui/dom.js';

/** @import { Table } from '../table/table.js' */

/** Draws a URL for people to read and type, with a line break allowed before each slash. */
export function address(/** @type {string} */ url) {
  const parts = url.replace(/^https?:\/\//, '').split(/(?=\/)/);
  return h(
    'p.address',
    { translate: 'no' },
    parts.map((part) => [h('wbr'), part]),
  );
}

/** @type {(title: string, why: string) => import('../types.js').Child} */
const noWayIn = (title, why) => h('section.invitation', h('div', h('h2', title), h('p', why)));

/** @param {Table} table */
export function invitation({ view, url }) {
  if (view.match) return noWayIn('Quick match', 'The server fills its seats, so nobody can join by a code.');
  if (view.room.private) return noWayIn('Private table', 'Nobody can join or watch it by its room code.');
  return h(
    'section.invitation',
    { 'aria-label': 'How to join' },
    h('img', { src: `${url}/qr.svg`, alt: 'QR code of the address for joining' }),
    h('div', h('p', 'Room code'), h('p.room-code', { translate: 'no' }, view.id), address(view.join_url)),
  );
}
