// Before the game: how to join, who has, and the host's controls.

import { openOptions } from '../sheets/options.js';
import { shortRules } from '../sheets/rules.js';
import { openGuestForm, openSeating } from '../sheets/seating.js';
import { pathOf, savedOptions, saveOptions, saveSeat } from '../storage.js';
import { MODES, modeOf, setupFor } from '../table/entry.js';
import { h } from '../ui/dom.js';
import { navigate, openSheet, redraw } from '../ui/shell.js';
import { button, form, LEVELS, select, textField } from '../ui/widgets.js';
import { count } from '../ui/words.js';

export function invitation({ view, path }) {
  const parts = view.join_url.replace(/^https?:\/\//, '').split(/(?=\/)/);
  const address = parts.map((part) => [h('wbr'), part]);
  return h(
    'section.invitation',
    { 'aria-label': 'How to join' },
    h('img', { src: `${path}/qr.svg`, alt: 'QR code of the address for joining' }),
    h('div', h('p', 'Room code'), h('p.room-code', view.id), h('p.address', address)),
  );
}

function openSitDown(table) {
  async function sit({ name }) {
    const seated = await table.call('POST', '/players', { name });
    if (!seated) return;
    saveOptions({ name });
    saveSeat({ ...table.seat, token: seated.token });
    navigate(pathOf(table.seat), { replace: true });
  }
  const draw = () =>
    form(
      '.stack',
      sit,
      h('p', 'Your cards will show on this screen, so do not do this on a TV.'),
      textField('Your name', { name: 'name', value: savedOptions().name }),
      h('button.primary', 'Sit down'),
    );
  openSheet({ title: 'Play on this device', draw });
}

function roster({ view, me }) {
  const note = (player) =>
    player === me ? 'you' : player.level ? LEVELS[player.level] : player.kind === 'guest' && 'guest';
  const chips = view.players.map((player) =>
    h('li', { key: player.id }, h('bdi.name', player.name), note(player) && h('small', note(player))),
  );
  return [
    h('h2', view.players.length ? `${count(view.players.length, 'player')} at the table` : 'Nobody has joined yet'),
    h('ol.roster', { class: { crowded: chips.length > 6 } }, chips),
  ];
}

export function lobby(table) {
  let refusedModes = 0;

  async function setUp(mode) {
    if (await table.call('PATCH', '', setupFor(mode))) return;
    refusedModes++; // A new key redraws the menu, which would otherwise go on showing the refused choice.
    redraw();
  }

  function hostControls() {
    const mode = modeOf(table.view);
    const modes = Object.entries(MODES).map(([name, { label }]) => [name, label]);
    const addComputer = () => table.call('POST', '/players', { bot: savedOptions().level });
    const ready = table.hostCan('start');
    return h(
      'div.host-controls',
      h('div.wide', { key: refusedModes }, select('Game', modes, mode, setUp)),
      mode === 'score'
        ? button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') })
        : button('Add computer', addComputer, { enabled: table.hostCan('add_bot') }),
      button('Play here too', () => openSitDown(table), { enabled: !table.me }),
      button('Options', () => openOptions(mode, () => setUp(mode))),
      button('Seats', () => openSeating(table), { enabled: table.view.players.length > 0 }),
      button(ready ? 'Start the game' : 'Waiting for players', () => table.call('POST', '/start'), {
        kind: 'primary.wide',
        enabled: ready,
      }),
    );
  }

  const waiting = () => [
    h('p.prompt', 'Waiting for the host to start'),
    shortRules(table.view.game, table.view.options.word),
  ];
  const draw = () =>
    h('div.lobby', invitation(table), h('section.panel', roster(table), table.isHost ? hostControls() : waiting()));
  return { draw, keys: () => ({}) };
}
