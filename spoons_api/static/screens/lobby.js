// Before the game: how to join, who has, and the host's controls.

import { games, optionsOf } from '../catalog.js';
import { invitation } from '../sheets/invitation.js';
import { openTableOptions } from '../sheets/options.js';
import { shortRules } from '../sheets/rules.js';
import { askToRename, openGuestForm, openSeating } from '../sheets/seating.js';
import { prefer, preferences } from '../storage.js';
import { takeSeat } from '../table/entry.js';
import { setupFor } from '../table/setup.js';
import { h } from '../ui/dom.js';
import { nameLabel } from '../ui/names.js';
import { redraw } from '../ui/shell.js';
import { askForName, button, select } from '../ui/widgets.js';
import { count, LEVELS } from '../ui/words.js';

/** @import { Player, Seated } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Board, Choices, Game, Mode } from '../types.js' */

/** @param {Table} table */
function askToSitDown(table) {
  const hint = 'Your cards will show on this screen, so do not do this on a TV.';
  const words = {
    title: 'Play on this device',
    label: 'Your name',
    action: 'Sit down',
    hint,
    value: preferences().name,
  };
  askForName(words, async (name) => {
    /** @type {Seated} */
    const { token } = await table.request('POST', '/players', { name });
    prefer({ name });
    takeSeat({ ...table.seat, token });
  });
}

/** @param {Table} table */
function roster({ view: { players }, me }) {
  /** @param {Player} player */
  function chip(player) {
    const level = LEVELS.find(([value]) => value === player.level)?.[1];
    const about = player === me ? 'you' : (level ?? (player.kind === 'guest' && 'guest'));
    return h(
      'li',
      { key: player.id, 'data-anchor': player.id },
      nameLabel(player, players),
      about && h('small', about),
    );
  }
  return [
    h('h2', players.length ? `${count(players.length, 'player')} at the table` : 'Nobody has joined yet'),
    h('ol.roster', { class: { crowded: players.length > 6 }, tabindex: 0, 'aria-label': 'Players' }, players.map(chip)),
  ];
}

/** @param {Table} table */
function startButton(table) {
  const missing = table.game.players.least - table.view.players.length;
  const label = missing > 0 ? `Needs ${count(missing, 'more player')}` : 'Start the game';
  const props = { kind: 'primary.wide', key: 'start', enabled: table.hostCan('start') };
  return button(label, () => table.call('POST', '/start'), props);
}

/**
 * @param {Table} table
 * @returns {Board}
 */
export function lobby(table) {
  let refusedModes = 0;

  /** @param {Mode} mode */
  async function switchTo(mode) {
    const game = /** @type {Game} */ (games.find(({ modes }) => modes.includes(mode)));
    const setup = setupFor(game, mode, game === table.game ? optionsOf(table.view) : {});
    const accepted = await table.call('PATCH', '', setup, {
      table_full: `${game.title} seats at most ${game.players.most} players. Remove some under Seats first.`,
      not_allowed: `${mode.refereed ? 'Computers' : 'Guests without a device'} cannot play that. Remove them under Seats first.`,
    });
    if (accepted) return;
    refusedModes++; // A new key redraws the menu, which would otherwise go on showing the refused choice.
    redraw();
  }

  function hostControls() {
    const { mode, me, view } = table;
    /** @type {Choices<Mode>} */
    const modes = games.flatMap((game) => game.modes).map((choice) => [choice, choice.label]);
    const addComputer = () => table.call('POST', '/players', { bot: preferences().level });
    return [
      h('div.wide', { key: refusedModes }, select('Game', modes, mode, switchTo)),
      mode.guests
        ? button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') })
        : button('Add computer', addComputer, { enabled: table.hostCan('add_bot') }),
      me ? button('Rename', () => askToRename(table, me)) : button('Play here too', () => askToSitDown(table)),
      button('Options', () => openTableOptions(table)),
      button('Seats', () => openSeating(table), { enabled: view.players.length > 0 }),
      startButton(table),
    ];
  }

  function guestControls() {
    const { game, view, me } = table;
    return [
      h('div.wide', shortRules(game, optionsOf(view))),
      h('p.prompt.wide', 'Waiting for the host to start'),
      me && button('Rename', () => askToRename(table, me), { kind: 'plain.wide' }),
    ];
  }

  const controls = () => h('div.controls', table.isHost ? hostControls() : guestControls());
  return { draw: () => h('div.lobby', invitation(table), h('section.panel', roster(table), controls())) };
}
