// The menu at a table.

import { movePage, ROOT } from '../addresses.js';
import { toFrontPage } from '../screens/message.js';
import { forgetSeat, prefer, preferences } from '../storage.js';
import { becomeHost } from '../table/entry.js';
import { askToPlayAgain } from '../table/interlude.js';
import { lockButton, takeOverButton } from '../table/people.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { closeSheets, openSheet, redraw } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { invitation } from './invitation.js';
import { listingButton } from './listing.js';
import { openPreferredOptions } from './options.js';
import { openRules } from './rules.js';
import { askToRename, departureText, openSeating } from './seating.js';
import { offerTransfer } from './transfer.js';

/** @import { Table } from '../table/table.js' */

function toggleSound() {
  prefer({ sound: !preferences().sound });
  redraw();
}

/**
 * @param {Table} table
 * @param {string} [path] What to delete first.
 */
async function quit(table, path) {
  table.leaving = true;
  table.leaving = path === undefined || (await table.call('DELETE', path)) || table.ended !== null;
  if (!table.leaving) return;
  forgetSeat(table.seat);
  navigate(ROOT);
}

/** @param {Table} table */
function askToLeave(table) {
  const { me, isHost, view } = table;
  const hasHeir = view.players.some((player) => player !== me && player.kind === 'human' && !player.left);
  const succession =
    hasHeir && view.room.host_claim_ms
      ? 'The table stays open, and a player can take it over.'
      : 'No player can take over. To keep the table going, move the host to another device first.';
  const consequence = [
    isHost && `This device stops being the host, for good. ${succession}`,
    me && `You give up your seat. ${departureText(table, me)}`,
  ];
  confirmFirst('Leave the table?', consequence.filter(Boolean).join(' '), 'Leave', () =>
    quit(table, me && `/players/${me.id}`),
  );
}

/** @param {Table} table */
function askToHostAlone(table) {
  async function replaceToken() {
    /** @type {{ host_token: string }} */
    const replaced = await table.request('POST', '/host/token');
    becomeHost(table.seat.code, replaced.host_token);
  }
  const consequence = 'Any other device that has been the host stops being one. Seats are not touched.';
  confirmFirst('Host on this device alone?', consequence, 'Sign the others out', async () => {
    table.leaving = true;
    table.leaving = await table.attempt('host alone', replaceToken);
  });
}

/** @param {Table} table */
function hostItems(table) {
  /** @type {(label: string, command: string) => import('../types.js').Child} */
  const item = (label, command) =>
    table.hostCan(command) && button(label, () => table.call('POST', `/${command}`).then(closeSheets));
  const close = () =>
    confirmFirst('Close the table?', 'It ends for everyone, for good.', 'Close it', () => quit(table, ''));
  return [
    item('Pause', 'pause'),
    item('Resume', 'resume'),
    button('Seats', () => openSeating(table)),
    lockButton(table),
    listingButton(table),
    button('Second device', () => offerTransfer(table, 'host')),
    button('Sign out other hosts', () => askToHostAlone(table)),
    button('Close the table', close),
  ];
}

/** @param {Table} table */
function partyItems(table) {
  const { me, isHost, seat } = table;
  return [
    me && [
      button('Rename', () => askToRename(table, me)),
      button('Move to another device', () => offerTransfer(table, me.id)),
      takeOverButton(table),
    ],
    isHost ? hostItems(table) : !seat.match && button('Moving here', () => navigate(movePage(seat.code))),
    (me || isHost) && button('Leave the table', () => askToLeave(table)),
  ];
}

/** @param {Table} table */
export function openMenu(table) {
  const { practice } = table.seat;
  const restart = () => askToPlayAgain(table, 'Start a new game?', 'This one ends here.');
  const draw = () => [
    !practice && table.view.round && invitation(table),
    h(
      'div.pair',
      button('Rules and keys', openRules),
      button(preferences().sound ? 'Sound is on' : 'Sound is off', toggleSound, { key: 'sound' }),
      table.hostCan('rematch') && button('New game', restart),
      practice ? button('Options', () => openPreferredOptions([table.game])) : partyItems(table),
      toFrontPage(),
    ),
  ];
  openSheet({ title: 'Menu', draw });
}
