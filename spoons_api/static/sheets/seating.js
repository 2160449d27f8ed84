// The sheets for the seats: their order, guests, names, hosts, and removing someone or bringing them back.

import { prefer } from '../storage.js';
import { isGameOn } from '../table/capacity.js';
import { changePlayer, hostMark, seatNote, sitOutButton } from '../table/people.js';
import { h, verbatim } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { closeSheets, openSheet } from '../ui/shell.js';
import { askForName, button, confirmFirst, form, note, textField } from '../ui/widgets.js';
import { linkPage, offerTransfer, showTransfer } from './transfer.js';

/** @import { Departed, Player, Returned } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

/** @param {Table} table */
export function openGuestForm(table) {
  const drawForm = form(
    async ({ name }, element) => {
      await table.request('POST', '/players', { name, guest: true });
      element.reset();
      // In the lobby the sheet stays open, since there is usually another guest to add.
      if (table.view.round) closeSheets();
    },
    {
      table_full: 'Every seat is taken. Remove someone under Seats first.',
      name_taken: 'Someone here has that name. Add an initial.',
    },
  );
  const field = textField('Guest’s name', { name: 'name', required: true, autofocus: true });
  const chips = (/** @type {Player[]} */ players) =>
    players.map((player) => h('li', { key: player.id }, wholeName(player)));
  const draw = () => [
    drawForm('.stack', field, h('button.primary', 'Seat guest')),
    h('ol.roster.crowded', chips(table.view.players.filter(({ left }) => !left))),
  ];
  openSheet({ title: 'Add a guest', closeLabel: 'Done', draw });
}

/**
 * @param {Table} table
 * @param {Player} player
 */
export function askToRename(table, player) {
  askForName({ title: 'Rename', label: 'New name', action: 'Save the name', value: player.name }, async (name) => {
    await table.request('PATCH', `/players/${player.id}`, { name });
    if (player.id === table.me?.id) prefer({ name });
  });
}

/**
 * Says what happens if this player leaves or is removed now.
 * @param {Table} table
 * @param {Player} player
 */
export function departureText({ view, game }, player) {
  if (view.match && view.status === 'lobby') return 'Someone else can then have it.';
  if (view.status === 'lobby' || player.benched) {
    return view.room.locked ? 'The table is locked.' : 'Joining again is possible until the table is locked.';
  }
  if (view.status === 'finished' || player.out) return 'The name stays on this game’s scorecard.';
  return game.departure?.(view, player) ?? 'Leaving forfeits this game. A computer only finishes the round.';
}

/**
 * @param {Table} table
 * @param {Departed} person
 */
function askToBringBack(table, { id, name }) {
  async function bringBack() {
    /** @type {Returned} */
    const { transfer } = await table.request('POST', `/players/${id}/return`, { join_url: linkPage(table) });
    closeSheets();
    // Their old token stopped working when they left, so they need a transfer code.
    if (transfer) showTransfer(table, id, transfer);
  }
  const { status, players } = table.view;
  const rejoinsGame = table.mode.refereed && players.some((player) => player.id === id);
  const reopens = status === 'finished' ? ' If that leaves two in, the game goes on.' : '';
  const consequence = rejoinsGame
    ? `They keep their score, and play from the next deal.${reopens}`
    : 'They keep their wins, and their row in the standings.';
  const full = { table_full: 'Every seat is taken. Remove someone first.' };
  confirmFirst(`Bring ${verbatim(name)} back?`, consequence, 'Bring back', () =>
    table.attempt(['return', id], bringBack, full),
  );
}

/**
 * @param {Table} table
 * @param {Departed} person
 */
function bringBackButton(table, person) {
  if (table.hostCan('return')) return button('Bring back', () => askToBringBack(table, person));
  const isForfeit = isGameOn(table.view) && !table.mode.refereed;
  return h('span.hint', isForfeit ? 'Can come back after this game' : 'No seat is free');
}

/**
 * @param {Table} table
 * @param {Player} opened
 */
function openPlayer(table, opened) {
  function draw() {
    const player = table.view.players.find(({ id }) => id === opened.id);
    if (!player) return h('p', 'This player is no longer at the table.');
    const remove = () => table.call('DELETE', `/players/${player.id}`);
    const askToRemove = () =>
      confirmFirst(`Remove ${verbatim(player.name)}?`, departureText(table, player), 'Remove', remove);
    return [
      h('p.seat-name', hostMark(table, player), wholeName(player), note(seatNote(table, player))),
      player.left && bringBackButton(table, player),
      !player.left && [
        table.mode.refereed && !player.benched && table.game.seatControls?.(table, player),
        button('Rename', () => askToRename(table, player)),
        sitOutButton(table, player),
        player.kind === 'human' && [
          !(table.isOpener && player === table.me) &&
            button(player.host ? 'Stop being a host' : 'Make a host', () =>
              changePlayer(table, player, { host: !player.host }),
            ),
          button('Move to another device', () => offerTransfer(table, player.id)),
        ],
        button('Remove from the table', askToRemove),
      ],
    ];
  }
  openSheet({ title: 'Seat', draw });
}

/**
 * @param {Table} table
 * @param {Player} player
 * @param {number} place
 */
function row(table, player, place) {
  const { players } = table.view;
  /** @type {(label: string, arrow: string, step: number) => import('../types.js').Child} */
  const shift = (label, arrow, step) => {
    const order = players.map(({ id }) => id).filter((id) => id !== player.id);
    order.splice(place + step, 0, player.id);
    const props = { 'aria-label': `Move ${player.name} ${label}`, enabled: place + step in players };
    return button(
      arrow,
      () => table.call('PATCH', '', { order }, { invalid: 'The seats have just changed. Try again.' }),
      props,
    );
  };
  const face = [hostMark(table, player), wholeName(player), note(seatNote(table, player))];
  return h(
    'li',
    { key: player.id },
    button(face, () => openPlayer(table, player), { kind: 'quiet', 'aria-label': `More for ${player.name}` }),
    shift('up', '↑', -1),
    shift('down', '↓', 1),
  );
}

/**
 * Draws the people who have left and are no longer in `players`, each with a button to bring them back.
 * @param {Table} table
 */
function departedList(table) {
  const { you, players } = table.view;
  const gone = (you?.departed ?? []).filter(({ id, kind }) => kind !== 'bot' && !players.some((one) => one.id === id));
  const rows = gone.map((person) => h('li', { key: person.id }, wholeName(person), bringBackButton(table, person)));
  return gone.length > 0 && [h('h3', 'Left the table'), h('ul.seating.departed', rows)];
}

/** @param {Table} table */
export function openSeating(table) {
  const draw = () => [
    h('p.hint', 'Play goes down the list, and a new order counts from the next deal. Tap a name for more.'),
    h(
      'ol.seating',
      table.view.players.map((player, place) => row(table, player, place)),
    ),
    departedList(table),
  ];
  openSheet({ title: 'Seats', closeLabel: 'Done', draw });
}
