// The pages that say why this device is no longer at its table, and what it can do next.

import { joinPage, seatPage, watchPage } from '../addresses.js';
import { forgetLeaving, forgetSeat, preferences, rememberLeaving } from '../storage.js';
import { lookAt, takeSeat } from '../table/entry.js';
import { findMatch } from '../table/matches.js';
import { navigate } from '../ui/history.js';
import { codeOf, refusalText } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { button } from '../ui/widgets.js';
import { message, noSuchTable } from './message.js';

/** @import { View } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Child, Seat } from '../types.js' */

/** @type {(label: string, url: string, kind?: string) => Child} */
const goTo = (label, url, kind) => button(label, () => navigate(url, { replace: true }), { kind });

/** @param {Seat} seat */
function lostMatch({ game = '', name = '' }) {
  const find = () => findMatch(game, preferences().name || name).catch((error) => notify(refusalText(error)));
  const detail = 'This device was offline for too long, so the others did not wait for it.';
  return message('The match went on without you', detail, button('New match', find, { kind: 'primary' }));
}

/**
 * Returns the page for a player whose token stopped working. If the table still has the player, the seat was moved.
 * @param {Seat} seat
 */
async function lostSeat(seat) {
  const { code, player } = seat;
  /** @type {View | null} */
  let view = null;
  try {
    view = await lookAt(code);
  } catch (error) {
    const detail = 'The table is private, so only its host can let this device in again.';
    if (codeOf(error) === 'no_such_table') return message('You no longer have a seat', detail);
  }
  const watch = goTo('Watch', watchPage(code));
  if (view?.players.some(({ id, left }) => id === player && !left)) {
    forgetLeaving(seat);
    return message('Your seat has moved', 'It is on another device now, and you can play on there.', watch);
  }
  if (seat.match) return lostMatch(seat);
  const again = goTo('Join again', joinPage(code), 'primary');
  if (!view || !player) return message('You no longer have a seat', 'This device has lost its place.', again, watch);
  return message('You were removed from the table', 'If that was a mistake, tell the host.', again, watch);
}

/**
 * Forgets the tokens that no longer work, and resolves with the page to show. It resolves with null if the device lost
 * its seat but stays as the host.
 * @param {Table} table
 * @param {boolean} sawItClose
 * @returns {Promise<Child>}
 */
export async function farewell({ seat, ended, found }, sawItClose) {
  const { code, token, hostToken } = seat;
  if (ended === 'no_such_table') {
    forgetSeat(seat);
    if (sawItClose) return message('The table is closed', 'It was closed for everyone. Thanks for playing!');
    if (!found && !token && !hostToken) return noSuchTable(code);
    if (!token && !hostToken) return message('The table is closed or private', 'A private table cannot be watched.');
    return message('The table is closed', 'It is no longer on the server. Start another from the front page.');
  }
  if (ended !== 'bad_token') {
    const again = goTo('Use it here', token || hostToken ? seatPage(seat) : watchPage(code), 'primary');
    if (ended === 'evicted') return message('Open in too many tabs', 'Newer tabs have taken over.', again);
    return message('The server turned this page away', 'Open the address that the host’s screen shows.');
  }
  rememberLeaving(seat);
  if (token && hostToken) {
    takeSeat({ code, hostToken, opened: seat.opened });
    return null;
  }
  if (token) return lostSeat(seat);
  return message('You are no longer the host', 'Another device runs the table now.', goTo('Watch', watchPage(code)));
}
