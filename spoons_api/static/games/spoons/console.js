// The host's console for real spoons. Its taps go through the table's outbox, and count here before they are saved.

import { openScorecard } from '../../sheets/scorecard.js';
import { openGuestForm, openSeating } from '../../sheets/seating.js';
import { offerTransfer } from '../../sheets/transfer.js';
import { askToPlayAgain } from '../../table/interlude.js';
import { h } from '../../ui/dom.js';
import { nameOf } from '../../ui/names.js';
import { notify, redraw } from '../../ui/shell.js';
import { button, confirmFirst } from '../../ui/widgets.js';
import { openCorrection, report, reportPath, reportText } from './corrections.js';
import { dealtView, hasHand, screenBoard } from './felt.js';
import { heading, layoutText, scoreboard, stoppage, tile } from './scoreboard.js';

/** @import { Player, SpoonsScorecardRound } from 'spoons-api-client' */
/** @import { Board } from '../../types.js' */
/** @import { Report } from './corrections.js' */
/** @import { SpoonsTable } from './types.js' */

/**
 * The round that the host has got to, and its report, counting what is not saved yet.
 * @param {SpoonsTable} table
 */
function progress(table) {
  const { round } = dealtView(table);
  const { waiting } = table.outbox;
  const number = Math.max(round.number, ...waiting.map(({ body }) => Number(body.round ?? 0)));
  const unsaved = /** @type {Report | undefined} */ (waiting.findLast(({ path }) => path === reportPath(number))?.body);
  const reported = unsaved ?? (number === round.number ? round.result : null);
  return { number, inGame: round.in_game + number - round.number, unsaved, reported };
}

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
  if (!(player.id in view.round.seats) && number === view.round.number) return notify(`${name} is not in this round.`);
  if (!reported) return report(table, number, result);
  if (reported.loser === player.id) return notify(`${name} already has this round’s letter.`);
  const correct = () => report(table, number, { ...result, correct: true });
  const consequence = `As it stands: ${reportText(table, reported)}. If this is a new round, cancel and deal it first.`;
  confirmFirst(`Give round ${inGame} to ${name}?`, consequence, 'Change the round', correct);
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
  if (!reported) return button('Tap a name above', () => {}, { kind: 'primary.next', key: status, enabled: false });
  const deal = () => table.outbox.add({ method: 'POST', path: '/deal', body: { round: number + 1 } });
  return step(`Deal round ${inGame + 1}`, deal);
}

/**
 * Whether the taps so far are saved, and the latest report with the ways to take it back.
 * @param {SpoonsTable} table
 */
function latestLine(table) {
  const { outbox, records } = table;
  const { round, game_number: game } = dealtView(table);
  const say = (/** @type {string} */ text) => h('p', { role: 'status' }, text);
  if (outbox.state === 'saving') return say('Saving…');
  if (outbox.state === 'stuck')
    return [say('Not saved. It is sent when the server is back.'), button('Try again', () => outbox.send())];
  if (outbox.state === 'refused') return [say(`Not saved. ${outbox.refusal}`), button('OK', () => outbox.dismiss())];
  const rounds = /** @type {SpoonsScorecardRound[]} */ (records.scorecard(game)?.rounds ?? []);
  const latest = rounds.find(({ number }) => number === round.correctable_round);
  if (!round.correctable_round) {
    return [say('In case this battery dies:'), button('Second device', () => offerTransfer(table, 'host'))];
  }
  if (!latest) return say('Saved.');
  const undo = () => report(table, latest.number, { loser: null, correct: true });
  return [
    say(`Saved. Round ${latest.in_game}: ${reportText(table, latest)}`),
    button('Undo', undo, { enabled: latest.loser !== null }),
    button('Correct', () => openCorrection(table, latest)),
  ];
}

/**
 * @param {SpoonsTable} table
 * @param {boolean} falseGrab
 */
function headline(table, falseGrab) {
  const view = dealtView(table);
  const { number, inGame, unsaved } = progress(table);
  if (view.status === 'paused') return ['Paused', 'Resume when everyone is back'];
  if (unsaved) return [`Round ${inGame}: ${reportText(table, unsaved)}`, 'Not saved yet'];
  const question = falseGrab ? 'Who grabbed falsely?' : 'Who missed out?';
  return number > view.round.number ? [question, 'Dealing…'] : (stoppage(view) ?? [question, layoutText(view)]);
}

/** @param {SpoonsTable} table */
function hostConsole(table) {
  /** @type {number | null} A round's number, so that the switch never carries over to the next. */
  let falseGrabIn = null;

  return () => {
    const view = dealtView(table);
    const { number, reported } = progress(table);
    const falseGrab = !reported && falseGrabIn === number;
    const present = view.players.filter((player) => !player.left);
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
      const { face, flags } = tile(table, player);
      const props = {
        kind: 'tile.culprit',
        key: player.id,
        class: { ...flags, idle: reported },
        'data-anchor': player.id,
      };
      return button(face, () => blame(table, player, falseGrab ? 'false_grab' : 'no_spoon'), props);
    }

    const failed = ['stuck', 'refused'].includes(table.outbox.state);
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
