// The menu at a table.

import { ROOT } from '../addresses.js';
import { toFrontPage } from '../screens/message.js';
import { forgetSeat, prefer, preferences } from '../storage.js';
import { playAgain } from '../table/interlude.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { closeSheets, openSheet, redraw } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { invitation } from './invitation.js';
import { openPreferredOptions } from './options.js';
import { openRules } from './rules.js';
import { askToRename, departureText, openSeating } from './seating.js';

/** @import { Table } from '../table/table.js' */

function toggleSound() {
  prefer({ sound: !preferences().sound });
  redraw();
}

/**
 * @param {Table} table
 * @param {string} path What to delete first.
 */
async function quit(table, path) {
  table.leaving = true;
  table.leaving = await table.call('DELETE', path);
  if (!table.leaving) return;
  forgetSeat(table.seat);
  navigate(ROOT);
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
    button('Close the table', close),
  ];
}

/** @param {Table} table */
function playerItems(table) {
  const { me } = table;
  if (!me) return null;
  const leave = () =>
    confirmFirst('Leave the table?', `You give up your seat. ${departureText(table, me)}`, 'Leave', () =>
      quit(table, `/players/${me.id}`),
    );
  return [button('Rename', () => askToRename(table, me)), !table.isHost && button('Leave the table', leave)];
}

/** @param {Table} table */
export function openMenu(table) {
  const { practice } = table.seat;
  const restart = () => confirmFirst('Start a new game?', 'This one ends here.', 'New game', () => playAgain(table));
  const draw = () => [
    !practice && table.view.round && invitation(table),
    h(
      'div.pair',
      button('Rules and keys', openRules),
      button(preferences().sound ? 'Sound is on' : 'Sound is off', toggleSound, { key: 'sound' }),
      table.hostCan('rematch') && button('New game', restart),
      practice
        ? button('Options', () => openPreferredOptions([table.game]))
        : [playerItems(table), table.isHost && hostItems(table)],
      toFrontPage(),
    ),
  ];
  openSheet({ title: 'Menu', draw });
}
