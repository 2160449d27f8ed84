// Moving a seat, or the host's controls, to another device.

import { joinPage } from '../addresses.js';
import { h } from '../ui/dom.js';
import { nameOf } from '../ui/names.js';
import { closeSheets, openSheet } from '../ui/shell.js';
import { address } from './invitation.js';

/** @import { TransferCode } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @param {Table} table
 * @param {string} seat
 */
function consequence({ view, me }, seat) {
  if (seat === 'host') return 'Both devices can then run the table, so one flat battery ends nothing.';
  if (seat === me?.id) return 'Your seat then leaves this device, and everyone is told.';
  return `${nameOf(view, seat)} then plays from that device alone, and everyone is told. It is shown no card until the next deal.`;
}

/**
 * Returns the page that a transfer link opens. It is this client's own, since the table's `join_url` may be a site that
 * the opener chose, which would then learn the code.
 * @param {Table} table
 */
export function linkPage({ seat }) {
  // Another device cannot open a loopback address, so there the server chooses: under `--lan`, its address on the local
  // network. That is safe only if this browser opened the table.
  return seat.opened && LOOPBACK.test(location.hostname) ? undefined : joinPage('{id}');
}

/**
 * @param {Table} table
 * @param {string} seat A player's id, or `host`.
 * @param {TransferCode} transfer
 */
export function showTransfer(table, seat, { code, url, qr, expires_at: expiresAt }) {
  const draw = () => [
    h('img.transfer-qr', { src: qr, alt: 'QR code for the new device' }),
    h('p.transfer-code.room-code', { translate: 'no' }, `${code.slice(0, 4)} ${code.slice(4)}`),
    table.view.room.private
      ? [h('p', 'Scan this with the new device, or open this address there.'), address(url)]
      : [
          h(
            'p',
            'Scan this with the new device. Or open this address there, choose “Moving here”, and type the letters.',
          ),
          address(url.split('#')[0]),
        ],
    h('p.hint', `It works once, within five minutes. ${consequence(table, seat)}`),
  ];
  // Close the sheet when the code is used or expires, so that it does not stay over the game on a TV.
  const stopListening = table.listen((event) => {
    const isUsed =
      seat === 'host' ? event.type === 'host_moved' : event.type === 'token_replaced' && event.player === seat;
    if (isUsed) closeSheets();
  });
  const expiry = setTimeout(closeSheets, expiresAt - table.now);
  const closed = () => [stopListening(), clearTimeout(expiry)];
  openSheet({ title: seat === 'host' ? 'Second device' : 'Move to another device', closeLabel: 'Done', draw, closed });
}

/**
 * @param {Table} table
 * @param {string} seat A player's id, or `host`.
 */
export function offerTransfer(table, seat) {
  async function open() {
    const token = seat === table.me?.id ? table.seat.token : seat === 'host' ? table.seat.hostToken : undefined;
    showTransfer(table, seat, await table.request('POST', '/transfers', { seat, join_url: linkPage(table) }, token));
  }
  const notAllowed = 'This seat belongs to the app that seated its player, and only that app can move it.';
  return table.attempt(['transfer', seat], open, { not_allowed: notAllowed });
}
