// How to join this table: in the lobby, and in the menu.

import { h } from '../ui/dom.js';

/** @import { Table } from '../table/table.js' */

/** An address to read and type, which may break before a slash. */
export function address(/** @type {string} */ url) {
  const parts = url.replace(/^https?:\/\//, '').split(/(?=\/)/);
  return h(
    'p.address',
    { translate: 'no' },
    parts.map((part) => [h('wbr'), part]),
  );
}

/** @param {Table} table */
export function invitation({ view, url }) {
  return h(
    'section.invitation',
    { 'aria-label': 'How to join' },
    h('img', { src: `${url}/qr.svg`, alt: 'QR code of the address for joining' }),
    h('div', h('p', 'Room code'), h('p.room-code', { translate: 'no' }, view.id), address(view.join_url)),
  );
}
