// The lobby: how to join, who has joined, and the host's controls.

import { ROOT } from '../addresses.js';
import { games, mostPlayers, optionsOf } from '../catalog.js';
import { askWhoPlays, candidates } from '../sheets/choosing.js';
import { invitation } from '../sheets/invitation.js';
import { openTableOptions } from '../sheets/options.js';
import { gameLength, shortRules } from '../sheets/rules.js';
import { askToRename, departureText, openGuestForm, openSeating } from '../sheets/seating.js';
import { offerTransfer } from '../sheets/transfer.js';
import { leftSeatsAt, prefer, preferences } from '../storage.js';
import { entrants } from '../table/capacity.js';
import { takeSeat } from '../table/entry.js';
import { lockButton, takeOverButton, waitingText } from '../table/hosts.js';
import { askForSeat } from '../table/joining.js';
import { addComputer, bringEveryoneIn } from '../table/lineup.js';
import {
  hostMark,
  isOffline,
  onlineLight,
  readinessText,
  readyButton,
  seatNote,
  shortfallText,
  sitOutButton,
  startingText,
} from '../table/people.js';
import { setupFor } from '../table/setup.js';
import { winsBadge } from '../table/wins.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { isSameName, nameLabel } from '../ui/names.js';
import { redraw } from '../ui/shell.js';
import { askForName, button, confirmFirst, select } from '../ui/widgets.js';
import { count, LEVELS } from '../ui/words.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Board, Choices, Game, Mode, Options } from '../types.js' */

/** @param {Table} table */
function askToSitDown(table) {
  const hint = 'Your cards will show on this screen, so do not do this on a TV.';
  const words = {
    title: 'Play on this device',
    label: 'Your name',
    action: 'Sit down',
    hint,
    value: preferences().name,
    wording: {
      table_locked: 'The table is locked. Unlock it first.',
      table_full: 'Every seat is taken. Remove someone under Seats first.',
    },
  };
  askForName(words, async (name) => {
    const { code } = table.seat;
    const left = leftSeatsAt(code).find((seat) => isSameName(seat.name ?? '', name));
    /** @type {{ token?: string }} */
    const { token } =
      (left && (await askForSeat(code, { name }, left))) ?? (await table.request('POST', '/players', { name }));
    prefer({ name });
    takeSeat({ ...table.seat, token });
  });
}

/**
 * @param {Table} table
 * @param {Player} player
 */
function chip(table, player) {
  const { id, name, kind, ready } = player;
  const offline = isOffline(table, player);
  const level = LEVELS.find(([value]) => value === player.level)?.[1];
  const about = seatNote(table, player) ?? (player === table.me ? 'you' : (level ?? (kind === 'guest' && 'guest')));
  const droppable = offline && table.isHost;
  const remove = () => table.call('DELETE', `/players/${id}`);
  const drop = () => confirmFirst(`Drop ${verbatim(name)}?`, departureText(table, player), 'Drop', remove);
  return h(
    'li',
    { key: id, 'data-anchor': id, class: { ready, offline, droppable, resting: player.sitting_out } },
    onlineLight(table, player),
    hostMark(table, player),
    nameLabel(player, table.view.players, 0),
    winsBadge(table, player),
    droppable
      ? button('Drop', drop, { kind: 'quiet', 'aria-label': `Drop ${name}` })
      : ready && !offline
        ? h('b', { role: 'img', 'aria-label': 'Ready' }, '✓')
        : about && h('small', about),
  );
}

/** @param {Table} table */
function roster(table) {
  const { players, room } = table.view;
  const present = players.length ? `${count(players.length, 'player')} at the table` : 'Nobody has joined yet';
  const props = {
    class: { crowded: players.length > 6, few: players.length <= 4, packed: players.length > 14 },
    tabindex: 0,
    'aria-label': 'Players',
  };
  return [
    h(
      'h2',
      { class: { counting: table.view.starts_at } },
      startingText(table) ?? present,
      h(
        'small.hint',
        [
          !table.view.match && readinessText(table),
          room.locked && 'locked',
          room.listed && 'listed',
          room.private && 'private',
        ]
          .filter(Boolean)
          .join(', '),
      ),
    ),
    h(
      'ol.roster',
      props,
      players.map((player) => chip(table, player)),
    ),
  ];
}

/** @param {Table} table */
function startButton(table) {
  const label = shortfallText(table) ?? 'Start the game';
  const props = { kind: 'primary', key: 'start', enabled: table.hostCan('start') };
  return button(label, () => table.call('POST', '/start'), props);
}

/**
 * @param {Table} table
 * @returns {Board}
 */
export function lobby(table) {
  let menuKey = 0;

  /**
   * Recreates the game menu, by giving it a new key. It would otherwise go on showing a choice that was not applied.
   */
  function resetMenu() {
    menuKey++;
    redraw();
  }

  /**
   * @param {Game} game
   * @param {Mode} mode
   */
  async function setUp(game, mode) {
    const most = mostPlayers(game, mode);
    const makesRoom = most > mostPlayers(table.game, table.mode);
    const setup = setupFor(game, mode, game === table.game ? optionsOf(table.view) : { level_lag: true });
    const hasGuests = entrants(table.view).some(({ kind }) => kind === 'guest');
    const wording = {
      table_full: `${game.title} seats at most ${most} players. Have some sit out, under Seats.`,
      not_allowed: `${hasGuests ? 'Guests without a device' : 'Computers'} cannot play that. Remove them under Seats first.`,
      ...(mode.refereed && { invalid: 'A table that has been open to strangers cannot use real spoons.' }),
    };
    if (!(await table.call('PATCH', '', { ...setup, room: { auto_start: !mode.refereed } }, wording))) resetMenu();
    else if (makesRoom) await bringEveryoneIn(table);
  }

  /** @param {Mode} mode */
  function switchTo(mode) {
    const game = /** @type {Game} */ (games.find(({ modes }) => modes.includes(mode)));
    const most = mostPlayers(game, mode);
    if (entrants(table.view).length <= most || candidates(table).length < most) return setUp(game, mode);
    resetMenu();
    askWhoPlays(table, game, () => setUp(game, mode));
  }

  function hostControls() {
    const { game, mode, me, view } = table;
    const changeOptions = (/** @type {Options} */ options) => table.call('PATCH', '', { options });
    /** @type {Choices<Mode>} */
    const modes = games.flatMap((one) => one.modes).map((choice) => [choice, choice.label]);
    return [
      h('div.wide', { key: menuKey }, select('Game', modes, mode, switchTo)),
      gameLength(game, optionsOf(view), Math.max(entrants(view).length, game.players.least), changeOptions),
      mode.guests
        ? button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') })
        : candidates(table).length > game.players.most
          ? button('Who plays', () => askWhoPlays(table, game))
          : button('Add computer', () => addComputer(table), { enabled: table.hostCan('add_bot') }),
      me ? button('Rename', () => askToRename(table, me)) : button('Play here too', () => askToSitDown(table)),
      button('Options', () => openTableOptions(table)),
      button('Seats', () => openSeating(table), {
        enabled: view.players.length > 0 || Boolean(view.you?.departed?.length),
      }),
      lockButton(table),
      table.isOpener ? button('Second device', () => offerTransfer(table, 'host')) : me && sitOutButton(table, me),
      h('div.wide.steps', readyButton(table), startButton(table)),
    ];
  }

  function guestControls() {
    const { game, view, me } = table;
    const waiting = view.room.auto_start ? 'It starts when everyone is ready' : waitingText(table);
    return [
      h('div.wide', shortRules(game, optionsOf(view))),
      !view.starts_at && h('p.prompt.wide', shortfallText(table) ?? waiting),
      h(
        'div.wide.steps',
        me && [button('Rename', () => askToRename(table, me)), sitOutButton(table, me)],
        takeOverButton(table),
        readyButton(table),
      ),
    ];
  }

  function matchControls() {
    const { game, view } = table;
    return [
      h('div.wide', shortRules(game, optionsOf(view))),
      h('p.prompt.wide', 'Looking for players. Computers take any seats left.'),
      h('div.wide.steps', table.me && button('Stop looking', () => navigate(ROOT))),
    ];
  }

  const controls = () =>
    h('div.controls', table.isHost ? hostControls() : table.view.match ? matchControls() : guestControls());
  return { draw: () => h('div.lobby', invitation(table), h('section.panel', roster(table), controls())) };
}
