// The menu at a table.

import { joinPage, movePage, ROOT } from '../addresses.js';
import { toFrontPage } from '../screens/message.js';
import { prefer, preferences, rememberLeaving } from '../storage.js';
import { becomeHost } from '../table/entry.js';
import { hostsText, lockButton, takeOverButton } from '../table/hosts.js';
import { askToPlayAgain } from '../table/interlude.js';
import { sitOutButton } from '../table/people.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { closeSheets, openSheet, redraw } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { SANDBOX_TEXT } from '../ui/words.js';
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
 * @param {string} [path] The path to DELETE before leaving: the player's, or '' for the whole table.
 * @param {string} [token]
 */
async function quit(table, path, token) {
  const remove = () => table.request('DELETE', path ?? '', undefined, token);
  table.leaving = true;
  table.leaving = path === undefined || (await table.attempt('quit', remove)) || table.ended !== null;
  if (!table.leaving) return;
  rememberLeaving(table.seat);
  navigate(ROOT);
}

/** @param {Table} table */
function askToLeave(table) {
  const { me, isHost, isOpener, view, seat } = table;
  const others = view.players.filter((player) => player !== me && player.kind === 'human' && !player.left);
  const hasHeir = others.some(({ host }) => host) || (view.room.host_claim_ms && (others.length || !view.room.locked));
  const succession = hasHeir
    ? 'The table stays open, and someone else can run it.'
    : 'Nobody can take over. To keep the table going, make another device a host first.';
  const consequence = [
    isHost && table.outbox.taps.length > 0 && 'Some of your taps are not saved yet, and may never be.',
    isHost && `This device stops being a host${isOpener ? ', for good' : ''}. ${succession}`,
    me && `You give up your seat. ${departureText(table, me)}`,
  ];
  confirmFirst('Leave the table?', consequence.filter(Boolean).join(' '), 'Leave', () =>
    quit(table, me && `/players/${me.id}`, seat.token),
  );
}

/** @param {Table} table */
function askToHostAlone(table) {
  async function replaceToken() {
    /** @type {{ host_token: string }} */
    const replaced = await table.request('POST', '/host/token', undefined, table.seat.hostToken);
    becomeHost(table.seat.code, replaced.host_token);
  }
  const consequence = 'Every other device and player stops being a host. Seats are not touched.';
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
    confirmFirst('Close the table?', 'It ends for everyone, for good.', 'Close it', () =>
      quit(table, '', table.seat.hostToken),
    );
  return [
    item('Pause', 'pause'),
    item(table.view.pausing ? 'Call off the pause' : 'Resume', 'resume'),
    button('Seats', () => openSeating(table)),
    lockButton(table),
    listingButton(table),
    table.isOpener && [
      button('Second device', () => offerTransfer(table, 'host')),
      button('Sign out other hosts', () => askToHostAlone(table)),
      button('Close the table', close),
    ],
  ];
}

/** @param {Table} table */
function partyItems(table) {
  const { me, isHost, seat, view } = table;
  return [
    me && [
      !view.match && [button('Rename', () => askToRename(table, me)), sitOutButton(table, me)],
      button('Move to another device', () => offerTransfer(table, me.id)),
      takeOverButton(table),
    ],
    !view.you && !view.match && button('Join the table', () => navigate(joinPage(seat.code), { replace: true })),
    isHost ? hostItems(table) : !view.match && button('Moving here', () => navigate(movePage(seat.code))),
    (me || isHost) && button('Leave the table', () => askToLeave(table)),
  ];
}

/** @param {Table} table */
export function openMenu(table) {
  const { practice } = table.seat;
  const restart = () => askToPlayAgain(table, 'Start a new game?', 'This one ends here.');
  const draw = () => [
    !practice && table.view.round && invitation(table),
    table.view.sandbox && h('p.warning', SANDBOX_TEXT),
    !practice && !table.view.match && h('p.hint', hostsText(table)),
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
