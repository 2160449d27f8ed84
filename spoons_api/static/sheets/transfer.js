// Moving a seat, or the host's controls, to another device.

import { h } from '../ui/dom.js';
import { nameOf } from '../ui/names.js';
import { closeSheets, openSheet } from '../ui/shell.js';
import { address } from './invitation.js';

/** @import { TransferCode } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

/**
 * @param {Table} table
 * @param {string} seat
 */
function consequence({ view, me }, seat) {
  if (seat === 'host') return 'Both devices can then run the table, so one flat battery ends nothing.';
  if (seat === me?.id) return 'Your seat then leaves this device, and everyone is told.';
  return `${nameOf(view, seat)} then plays from that device alone, and everyone is told.`;
}

/**
 * @param {Table} table
 * @param {string} seat A player's id, or `host`.
 */
export function offerTransfer(table, seat) {
  async function open() {
    const token = seat === table.me?.id ? table.seat.token : table.seat.hostToken;
    /** @type {TransferCode} */
    const { code, qr, expires_at: expiresAt } = await table.request('POST', '/transfers', { seat }, token);
    const draw = () => [
      h('img.transfer-qr', { src: qr, alt: 'QR code for the new device' }),
      h('p.transfer-code.room-code', { translate: 'no' }, `${code.slice(0, 4)} ${code.slice(4)}`),
      h('p', 'Scan this with the new device. Or open this address there, choose “Moving here”, and type the letters.'),
      address(table.view.join_url),
      h('p.hint', `It works once, within five minutes. ${consequence(table, seat)}`),
    ];
    // A code that is used up or has expired must not stay over the game, least of all on a TV.
    const stopListening = table.listen(
      (event) => event.type === 'token_replaced' && event.player === seat && closeSheets(),
    );
    const expiry = setTimeout(closeSheets, expiresAt - table.now);
    const closed = () => [stopListening(), clearTimeout(expiry)];
    openSheet({
      title: seat === 'host' ? 'Second device' : 'Move to another device',
      closeLabel: 'Done',
      draw,
      closed,
    });
  }
  const notAllowed = 'At a table that strangers could find, only the player can move their seat: it is in their menu.';
  return table.attempt(['transfer', seat], open, { not_allowed: notAllowed });
}
