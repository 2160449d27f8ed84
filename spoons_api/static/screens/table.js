// The screen for one table: its connection, its top bar, and whichever board the view calls for.

import { animate } from '../effects/motion.js';
import { narrate } from '../effects/narration.js';
import { sound } from '../effects/sound.js';
import { openMenu } from '../sheets/menu.js';
import { openScorecard, refreshScorecard } from '../sheets/scorecard.js';
import { forgetSeat, pathOf, recordGame, recordReaction, saveSeat } from '../storage.js';
import { hostConsole } from '../table/console.js';
import { listenToKeys } from '../table/input.js';
import { spitBoard } from '../table/spit.js';
import { spoonsBoard } from '../table/spoons.js';
import { Table } from '../table/table.js';
import { h } from '../ui/dom.js';
import { closeSheet, navigate, redraw } from '../ui/shell.js';
import { button, spoon } from '../ui/widgets.js';
import { problemText } from '../ui/words.js';
import { lobby } from './lobby.js';

// More events than this at once are a catching-up, not something to act out.
const LIVE_EVENTS = 30;

function keepRecord({ view, me }, events) {
  if (!me) return;
  if (view.status === 'finished' || me.out) recordGame(`${view.id} ${view.game_number}`, view.winner === me.id);
  for (const { result } of events.filter((event) => event.type === 'round_ended')) {
    const press = (result.grabs ?? result.slaps).find(({ player }) => player === me.id);
    if (press?.ms && !me.away) recordReaction(press.ms);
  }
}

function message(title, detail, ...actions) {
  return h(
    'div.page.narrow',
    spoon(),
    h('h1', title),
    h('p', detail),
    actions,
    button('Front page', () => navigate('/')),
  );
}

export function tableScreen(seat) {
  const table = new Table(seat, changed);
  const boards = {
    lobby: lobby(table),
    spoons: spoonsBoard(table),
    spit: spitBoard(table),
    console: hostConsole(table),
  };
  const stopKeys = listenToKeys(() => (table.view && !table.endedBy ? board().keys() : {}));
  let showsHand = false;
  let pausing = null;
  if (seat.token || seat.hostToken) saveSeat(seat);

  const hasConsole = () => table.isHost && table.view.options.spoons === 'table';

  function board() {
    if (!table.view.round) return boards.lobby;
    return hasConsole() && !showsHand ? boards.console : boards[table.view.game];
  }

  function changed(events) {
    if (table.endedBy) return ended(table.endedBy.code);
    redraw();
    if (!table.view) return;
    keepRecord(table, events);
    refreshScorecard(events);
    for (const event of events.length > LIVE_EVENTS ? [] : events) {
      for (const effect of [animate, sound, narrate]) effect(event, table.view);
    }
  }

  function ended(code) {
    if (code === 'bad_token' || code === 'no_such_table') forgetSeat(seat);
    closeSheet();
    redraw();
    if (code !== 'bad_token' || !seat.token || !seat.hostToken) return;
    // A host who gave up their seat is still the host.
    saveSeat({ code: seat.code, hostToken: seat.hostToken });
    navigate(pathOf(seat), { replace: true });
  }

  // Computers do not wait, so a practice game stops while its player looks elsewhere.
  function holdPractice(hold) {
    if (!seat.practice || table.endedBy) return;
    if (hold && table.hostCan('pause')) pausing = table.call('POST', '/pause');
    if (hold) return;
    pausing?.then(() => table.view.round && table.call('POST', '/resume'));
    pausing = null;
  }

  function toggleHand() {
    showsHand = !showsHand;
    redraw();
  }

  function topBar() {
    const { view } = table;
    const canSwitch = view.round && hasConsole() && view.options.cards === 'screen';
    const otherBoard = showsHand ? 'Console' : table.me ? 'My hand' : 'Table';
    return h(
      'header.bar',
      button('Menu', () => openMenu(table), { kind: 'quiet' }),
      h('h1', view.round ? `Round ${view.round.number}` : 'Lobby', h('small', seat.practice ? 'Practice' : view.id)),
      canSwitch && button(otherBoard, toggleHand, { kind: 'quiet' }),
      view.round ? button('Scores', () => openScorecard(table), { kind: 'quiet' }) : h('span.bar-gap'),
    );
  }

  function draw() {
    if (table.endedBy) {
      if (table.endedBy.code === 'no_such_table') return message('The table is gone', problemText(table.endedBy));
      const again = button('Join again', () => location.reload(), { kind: 'primary' });
      return message('You have left the table', problemText(table.endedBy), again);
    }
    if (!table.view) return message('Finding the table…', table.offline ? 'Offline. Reconnecting…' : seat.code);
    return h(
      'div.table',
      { class: { offline: table.offline } },
      topBar(),
      h('div.offline-sign', { role: 'alert' }, table.offline && h('p', 'Offline. Reconnecting…')),
      board().draw(),
    );
  }

  function leave() {
    holdPractice(true);
    stopKeys();
    table.close();
  }

  return { draw, leave, sheetToggled: holdPractice };
}
