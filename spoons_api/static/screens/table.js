// The screen for one table: its connection, its top bar, and whichever board the view calls for.

import { currentAddress, joinPage } from '../addresses.js';
import { games } from '../catalog.js';
import { guardConsole } from '../console/offline.js';
import { strandedTaps } from '../console/unsaved.js';
import { float } from '../effects/motion.js';
import { narrate } from '../effects/narration.js';
import { sound } from '../effects/sound.js';
import { openMenu } from '../sheets/menu.js';
import { openScorecard } from '../sheets/scorecard.js';
import { recordGame, recordReaction, saveSeat } from '../storage.js';
import { barToJoining, isGameOn } from '../table/capacity.js';
import { emojiTray } from '../table/chat.js';
import { giveUpSeat } from '../table/entry.js';
import { listenToKeys } from '../table/input.js';
import { startingText } from '../table/people.js';
import { practiceHold, practiceLobby } from '../table/practice.js';
import { Table } from '../table/table.js';
import { keepAwake } from '../table/wake.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { closeSheets, focusScreen, notify, redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';
import { banner } from './banner.js';
import { farewell } from './farewell.js';
import { lobby } from './lobby.js';
import { message } from './message.js';

/** @import { TableEvent } from 'spoons-api-client' */
/** @import { Board, Child, Screen, Seat } from '../types.js' */

// More events than this in one update are a catch-up after a reconnect, and are not animated.
const LIVE_EVENTS = 30;
const TICK_MS = 500;
/**
 * @type {Record<string, string>} The wording for error codes which mean that the fault is the server's, not the
 *   network's.
 */
const TROUBLES = {
  restarting: 'The server is restarting',
  internal_error: 'The server has a fault',
  store_unavailable: 'The server cannot load the table',
  rate_limited: 'The server is limiting this device',
};

const offlineText = (/** @type {Table} */ { trouble = '' }) => `${TROUBLES[trouble] ?? 'Offline'}. Reconnecting…`;

/**
 * @param {Table} table
 * @param {TableEvent[]} events
 */
function keepRecord({ view, me, game }, events) {
  if (!me || me.benched) return;
  const won = view.winners.includes(me.id);
  if (view.status === 'finished' || me.out) recordGame({ id: `${view.id} ${view.game_number}`, won });
  for (const event of events) {
    const ms = event.type === 'round_ended' && view.round && game.reactionOf(event.result, me.id);
    if (ms && !me.away) recordReaction(ms);
  }
}

/** @param {Table} table */
function stage({ view, seat }, round = view.round?.in_game) {
  return round ? `Round ${round}` : seat.practice ? 'New game' : 'Lobby';
}

/**
 * Saves the table's current state with the seat, for the front page's list of tables.
 * @param {Table} table
 */
function rememberSeat(table) {
  const { seat, view, me, game } = table;
  const progress = view.status === 'finished' ? 'finished' : stage(table).toLowerCase();
  const about = `${game.title}${view.sandbox ? ' in a sandbox' : ''}, ${progress}`;
  if (!view.you || (seat.about === about && seat.name === me?.name && seat.player === me?.id)) return;
  const match = { game: game.name, match: view.match, waiting: view.match && view.status === 'lobby' };
  saveSeat(Object.assign(seat, match, { about, name: me?.name, player: me?.id, seenAt: Date.now() }));
}

/**
 * @param {Table} table
 * @param {Child} extras
 * @param {number} [round]
 */
function topBar(table, extras, round) {
  const { view, seat, presence } = table;
  const watching = presence?.spectators ? h('span.watching', ` ${presence.spectators} watching`) : null;
  const worksOffline = table.offline && table.keepsScore && h('b.offline-tag', 'Offline');
  const offersSeat = !view.you && !barToJoining(view);
  // Enter plays a card during a game, so a click on the bar moves the focus off its button and back to the screen.
  const giveUpFocus = () => table.me && table.view.round && focusScreen();
  return h(
    'header.bar',
    { created: (bar) => bar.addEventListener('click', giveUpFocus, true) },
    button('Menu', () => openMenu(table), { kind: 'quiet' }),
    h(
      'h1',
      { class: { counting: view.starts_at } },
      startingText(table) ?? stage(table, round),
      h(
        'small',
        view.sandbox && h('b.sandbox', 'Sandbox'),
        worksOffline || [seat.practice ? 'Practice' : verbatim(view.id), watching],
      ),
    ),
    offersSeat && button('Join', () => navigate(joinPage(view.id), { replace: true }), { kind: 'primary' }),
    extras,
    view.round || view.game_number > 1
      ? button('Scores', () => openScorecard(table), { kind: 'quiet' })
      : h('span.bar-gap'),
  );
}

/**
 * @param {Seat} seat
 * @returns {Screen}
 */
export function tableScreen(seat) {
  const visit = new AbortController();
  const table = new Table(seat, changed);
  /** @type {Record<string, Board>} */
  const boards = { lobby: seat.practice ? practiceLobby(table) : lobby(table) };
  const reviewHold = seat.practice ? practiceHold(table, visit.signal) : undefined;
  const reviewTaps = guardConsole(table, visit.signal);
  const tray = emojiTray(table);
  let sawItClose = false;
  /** @type {boolean | null} */
  let wasHost = null;
  /** @type {Child} */
  let lastWords = null;

  const board = () => (table.view.round ? (boards[table.view.game] ??= table.game.board(table)) : boards.lobby);

  /** @param {TableEvent[]} events */
  function changed(events) {
    sawItClose ||= events.some(({ type }) => type === 'table_closed');
    if (table.ended) return void end();
    if (table.found) noteRole();
    redraw();
    if (!table.found) return;
    reviewHold?.();
    reviewTaps();
    rememberSeat(table);
    keepRecord(table, events);
    for (const event of events.length > LIVE_EVENTS ? [] : events) {
      table.game.animate(event, table.view);
      if (event.type === 'said') float(event.text, event.player);
      sound(event, table);
      narrate(event, table);
    }
  }

  function noteRole() {
    const hasChanged = wasHost !== null && wasHost !== table.isHost;
    wasHost = table.isHost;
    if (!hasChanged) return;
    // Rebuild the boards and close the sheets, since a host's differ from a player's.
    for (const { name } of games) delete boards[name];
    closeSheets();
    notify(table.isHost ? 'You are a host now.' : 'You are no longer a host.');
  }

  async function end() {
    visit.abort();
    // A player who chose to leave is already going to the front page, and needs no explanation.
    if (table.leaving) return;
    closeSheets();
    lastWords = await farewell(table, sawItClose);
    notify(null);
  }

  function draw() {
    if (lastWords) return [lastWords, strandedTaps(table)];
    if (!table.found) return message('Finding the table…', table.offline ? offlineText(table) : verbatim(seat.code));
    return h(
      'div.table',
      { class: { offline: table.offline, 'keeps-score': table.keepsScore } },
      tray.draw() ?? topBar(table, [tray.opener(), board().barButton?.()], board().round?.()),
      h('div', h('div.offline-sign', { role: 'alert' }, table.offline && h('p', offlineText(table))), banner(table)),
      board().draw(),
    );
  }

  function leave() {
    visit.abort();
    const hasNoStake = table.found && (!isGameOn(table.view) || table.me?.out);
    const walksAway = !table.leaving && !table.ended && currentAddress().code !== seat.code;
    if (seat.match && hasNoStake && walksAway) giveUpSeat(seat);
  }

  if (seat.token || seat.hostToken) saveSeat(seat);
  listenToKeys(() => (table.found && board().keys?.()) || {}, visit.signal);
  if (!seat.practice) keepAwake(visit.signal);
  // The countdowns to the start and to taking over as host change with no event, so a timer redraws them.
  const isTicking = () => table.view.starts_at || (table.hostGoneAt && table.view.room.host_claim_ms);
  const ticker = setInterval(() => table.found && isTicking() && redraw(), TICK_MS);
  visit.signal.addEventListener('abort', () => {
    clearInterval(ticker);
    table.close();
  });
  return { draw, leave, sheetToggled: reviewHold };
}
