// The host's console for real spoons. Its taps go through the table's outbox, and count here before they are saved.

import { openScorecard } from '../../sheets/scorecard.js';
import { openGuestForm, openSeating } from '../../sheets/seating.js';
import { offerTransfer } from '../../sheets/transfer.js';
import { askToPlayAgain } from '../../table/interlude.js';
import { h } from '../../ui/dom.js';
import { nameOf } from '../../ui/names.js';
import { notify, redraw } from '../../ui/shell.js';
import { button, confirmFirst } from '../../ui/widgets.js';
import { lastLetterText, openCorrection, report, reportText } from './corrections.js';
import { dealtView, hasHand, screenBoard } from './felt.js';
import { heading, layoutText, scoreboard, stoppage, tile } from './scoreboard.js';
import { latestReport, progress, talliedPlayers } from './tally.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Board } from '../../types.js' */
/** @import { SpoonsTable } from './types.js' */

/**
 * @param {SpoonsTable} table
 * @param {Player} player
 * @param {string} reason
 */
function blame(table, player, reason) {
  const view = dealtView(table);
  const { number, inGame, reported } = progress(table);
  const name = nameOf(view, player.id);
  const result = { loser: player.id, reason };
  const isDealtIn =
    number === view.round.number ? player.id in view.round.seats : !player.out || reported?.loser === player.id;
  if (!isDealtIn) return notify(`${name} is not in this round.`);
  if (!reported) return report(table, number, result);
  if (reported.loser === player.id) return notify(`${name} already has this round’s letter.`);
  const correct = () => report(table, number, { ...result, correct: true });
  const consequence = [
    `As it stands: ${reportText(table, reported)}.`,
    lastLetterText(table, player, reported.loser),
    view.status !== 'finished' && 'If this is a new round, cancel and deal it first.',
  ];
  confirmFirst(`Give round ${inGame} to ${name}?`, consequence.filter(Boolean).join(' '), 'Change the round', correct);
}

/** @param {SpoonsTable} table */
function nextStep(table) {
  const { status } = table.view;
  const { number, inGame, reported } = progress(table);
  /** @type {(label: string, action: () => unknown) => import('../../types.js').Child} */
  const step = (label, action) => button(label, action, { kind: 'primary.next', key: status });
  if (status === 'paused') return step('Resume', () => table.call('POST', '/resume'));
  if (status === 'finished') {
    const warning = 'The letters are wiped. This game can still be read and printed, but no longer corrected.';
    return step('Play again', () => askToPlayAgain(table, 'Play again?', warning));
  }
  const noStep = (/** @type {string} */ why) =>
    button(why, () => {}, { kind: 'primary.next', key: status, enabled: false });
  if (!reported) return noStep('Tap a name above');
  if (talliedPlayers(table).filter((player) => !player.out).length < 2) return noStep('That ends the game');
  const deal = () => table.outbox.add({ method: 'POST', path: '/deal', body: { round: number + 1 } });
  return step(`Deal round ${inGame + 1}`, deal);
}

/** @param {SpoonsTable} table */
const isStuck = ({ outbox, offline }) => outbox.state === 'stuck' || (outbox.state === 'saving' && offline);

/**
 * Whether the taps so far are saved, and the latest report with the ways to take it back.
 * @param {SpoonsTable} table
 */
function latestLine(table) {
  const { outbox } = table;
  const say = (/** @type {string} */ text) => h('p', { role: 'status' }, text);
  if (outbox.state === 'refused') return [say(`Not saved. ${outbox.refusal}`), button('OK', () => outbox.dismiss())];
  const latest = latestReport(table);
  const undo = () => latest && report(table, latest.number, { loser: null, correct: true });
  const undoButton = button('Undo', undo, { enabled: Boolean(latest?.result?.loser) });
  if (isStuck(table)) {
    return [say('Not saved. Carry on: it is sent later.'), undoButton, button('Try again', () => outbox.send())];
  }
  if (outbox.state === 'saving') return say('Saving…');
  if (!latest) return [say('In case this battery dies:'), button('Second device', () => offerTransfer(table, 'host'))];
  const { inGame, result, row } = latest;
  if (!result) return say('Saved.');
  return [
    say(`Saved. Round ${inGame}: ${reportText(table, result)}`),
    undoButton,
    button('Correct', () => row && openCorrection(table, row), { enabled: Boolean(row) }),
  ];
}

/**
 * @param {SpoonsTable} table
 * @param {boolean} falseGrab
 */
function headline(table, falseGrab) {
  const view = dealtView(table);
  const { number, inGame, ahead } = progress(table);
  const status = table.outbox.waiting.length ? 'Not saved yet' : 'Saved';
  if (view.status === 'paused') return ['Paused', 'Resume when everyone is back'];
  if (ahead) return [`Round ${inGame}: ${reportText(table, ahead)}`, status];
  const question = falseGrab ? 'Who grabbed falsely?' : 'Who missed out?';
  return number > view.round.number
    ? [question, `Round ${inGame}. ${status}`]
    : (stoppage(view) ?? [question, layoutText(view)]);
}

/** @param {SpoonsTable} table */
function hostConsole(table) {
  /** @type {number | null} A round's number, so that the switch never carries over to the next. */
  let falseGrabIn = null;

  return () => {
    const view = dealtView(table);
    const { number, reported } = progress(table);
    const falseGrab = !reported && falseGrabIn === number;
    const present = talliedPlayers(table).filter((player) => !player.left);
    const voidRound = () =>
      confirmFirst('Void this round?', 'Nobody takes a letter.', 'Void the round', () =>
        report(table, number, { loser: null }),
      );

    function toggleFalseGrab() {
      falseGrabIn = falseGrab ? null : number;
      redraw();
    }

    /** @param {Player} player */
    function culprit(player) {
      const { face, flags } = tile(table, player, !reported && number === view.round.number);
      const props = {
        kind: 'tile.culprit',
        key: player.id,
        class: { ...flags, idle: reported },
        'data-anchor': player.id,
      };
      return button(face, () => blame(table, player, falseGrab ? 'false_grab' : 'no_spoon'), props);
    }

    const failed = isStuck(table) || table.outbox.state === 'refused';
    return h(
      'div.console',
      heading(headline(table, falseGrab)),
      h(
        'div.tiles',
        { role: 'group', 'aria-label': 'Players', class: { crowded: present.length > 5 } },
        present.map(culprit),
      ),
      h('div.latest', { class: { failed } }, latestLine(table)),
      h(
        'div.tools',
        view.status === 'finished'
          ? button('Scorecard', () => openScorecard(table), { kind: 'plain.double' })
          : [
              button('False grab', toggleFalseGrab, { enabled: !reported, 'aria-pressed': falseGrab }),
              button('Void round', voidRound, { enabled: !reported }),
            ],
        button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') }),
        button('Seats', () => openSeating(table)),
        nextStep(table),
      ),
    );
  };
}

/**
 * The host has the console, and can switch to what everyone else sees: their own hand, or the scoreboard.
 * @param {SpoonsTable} table
 * @returns {Board}
 */
export function realSpoonsBoard(table) {
  const [drawConsole, felt] = [hostConsole(table), screenBoard(table)];
  let showsConsole = table.isHost;

  function toggle() {
    showsConsole = !showsConsole;
    redraw();
  }

  const otherBoard = () => (showsConsole ? (hasHand(table) ? 'My hand' : 'Board') : 'Console');
  return {
    draw: () => (showsConsole ? drawConsole() : hasHand(table) ? felt.draw() : scoreboard(table)),
    keys: () => (!showsConsole && hasHand(table) && felt.keys?.()) || {},
    barButton: () => table.isHost && button(otherBoard(), toggle, { kind: 'quiet', key: 'board' }),
  };
}
