// The host's sheets for the seats: their order, guests, removing someone, and moving a seat to a new device.

import { h } from '../ui/dom.js';
import { closeSheet, openSheet } from '../ui/shell.js';
import { button, confirmFirst, form, textField } from '../ui/widgets.js';

export function openGuestForm(table) {
  async function add({ name }, element) {
    if (!(await table.call('POST', '/players', { name, guest: true }))) return;
    element.reset();
    // In the lobby there is usually another guest to come.
    if (table.view.round) closeSheet();
  }
  const draw = () => [
    form(
      '.stack',
      add,
      textField('Guest’s name', { name: 'name', autofocus: true }),
      h('button.primary', 'Seat guest'),
    ),
    h(
      'ol.roster.crowded',
      table.view.players.map(({ id, name }) => h('li', { key: id }, h('bdi.name', name))),
    ),
  ];
  openSheet({ title: 'Add a guest', closeLabel: 'Done', draw });
}

async function showNewKey(table, player) {
  const replaced = await table.call('POST', `/players/${player.id}/token`);
  if (!replaced) return;
  const steps = `On the new device, open ${table.view.join_url}, choose “Moving your seat”, and enter this.`;
  const inFours = replaced.token.match(/.{1,4}/g).join(' ');
  openSheet({ title: 'Seat key', draw: () => [h('p', steps), h('p.seat-key', inFours)] });
}

function openPlayer(table, player) {
  const remove = () => table.call('DELETE', `/players/${player.id}`);
  const askToRemove = () => confirmFirst(`Remove ${player.name}?`, 'This cannot be undone.', 'Remove', remove);
  const askToMove = () =>
    confirmFirst('Move this seat?', 'The old device stops working at once.', 'Make a seat key', () =>
      showNewKey(table, player),
    );
  const draw = () => [
    player.kind === 'human' && player.id !== table.me?.id && button('Move to another device', askToMove),
    button('Remove from the table', askToRemove),
    button('Back to the seats', () => openSeating(table), { kind: 'quiet' }),
  ];
  openSheet({ title: player.name, draw });
}

function row(table, player, place, players) {
  function shift(label, arrow, step) {
    const order = players.map(({ id }) => id).filter((id) => id !== player.id);
    order.splice(place + step, 0, player.id);
    const props = { 'aria-label': `Move ${player.name} ${label}`, enabled: place + step in players };
    return button(arrow, () => table.call('PATCH', '', { order }), props);
  }
  return h(
    'li',
    { key: player.id },
    h('bdi.name', player.name),
    shift('up', '↑', -1),
    shift('down', '↓', 1),
    button('…', () => openPlayer(table, player), { 'aria-label': `More for ${player.name}`, enabled: !player.left }),
  );
}

export function openSeating(table) {
  const draw = () => [
    h('p.hint', 'Each player passes to the one below. A new order counts from the next deal.'),
    h(
      'ol.seating',
      table.view.players.map((...place) => row(table, ...place)),
    ),
  ];
  openSheet({ title: 'Seats', closeLabel: 'Done', draw });
}
