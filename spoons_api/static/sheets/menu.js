// The menu at a table.

import { invitation } from '../screens/lobby.js';
import { forgetSeat, savedOptions, saveOptions } from '../storage.js';
import { playAgain } from '../table/interlude.js';
import { closeSheet, navigate, openSheet, redraw } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { openRules } from './rules.js';
import { openSeating } from './seating.js';

function toggleSound() {
  saveOptions({ sound: !savedOptions().sound });
  redraw();
}

async function quit(table, path) {
  if (!(await table.call('DELETE', path))) return;
  forgetSeat(table.seat);
  navigate('/');
}

function hostItems(table) {
  const item = (label, command) =>
    table.hostCan(command) && button(label, () => table.call('POST', `/${command}`).then(closeSheet));
  const close = () =>
    confirmFirst('Close the table?', 'It ends for everyone, for good.', 'Close it', () => quit(table, ''));
  return [
    item('Pause', 'pause'),
    item('Resume', 'resume'),
    button('Seats', () => openSeating(table)),
    button('Close the table', close),
  ];
}

export function openMenu(table) {
  const { practice } = table.seat;
  const restart = () => confirmFirst('Start a new game?', 'This one ends here.', 'New game', () => playAgain(table));
  const leave = () =>
    confirmFirst('Leave the table?', 'You give up your seat for good.', 'Leave', () =>
      quit(table, `/players/${table.me.id}`),
    );
  const draw = () => [
    !practice && table.view.round && invitation(table),
    button('Rules and keys', openRules),
    button(savedOptions().sound ? 'Sound is on' : 'Sound is off', toggleSound),
    table.hostCan('rematch') && button('New game', restart),
    table.isHost ? !practice && hostItems(table) : table.me && button('Leave the table', leave),
    button('Front page', () => navigate('/')),
  ];
  openSheet({ title: 'Menu', draw });
}
