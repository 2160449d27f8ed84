// The host's console for real spoons. It shows the game as the host has tapped it, which is ahead of the server's while
// the network is slow or down. console/outbox.js keeps the taps, and sends them.

import { survivesReload } from '../../console/offline.js';
import { latestLine, lineOf, NO_LETTER } from '../../console/tally.js';
import { openUnsaved } from '../../console/unsaved.js';
import { outcomeText } from '../../console/words.js';
import { openScorecard } from '../../sheets/scorecard.js';
import { openGuestForm, openSeating } from '../../sheets/seating.js';
import { offerTransfer } from '../../sheets/transfer.js';
import { askToPlayAgain } from '../../table/interlude.js';
import { h } from '../../ui/dom.js';
import { nameOf } from '../../ui/names.js';
import { notify, redraw } from '../../ui/shell.js';
import { button, confirmFirst } from '../../ui/widgets.js';
import { lastLetterText, lossBy, openRoundCorrection } from './corrections.js';
import { dealtView, hasHand, screenBoard } from './felt.js';
import { heading, layoutText, scoreboard, stoppage, tile, tiles, unsavedStoppage } from './scoreboard.js';

/** @import { Board, Child } from '../../types.js' */
/** @import { Forecast, Outcome, Scorer, Tally } from '../../console/types.js' */
/** @import { SpoonsTable } from './types.js' */

/**
 * @param {SpoonsTable} table
 * @param {Tally} tally
 * @param {Outcome & { loser: string }} outcome
 */
function blame({ outbox }, tally, outcome) {
  const { round, dealtIn, outcome: reported } = latestLine(tally);
  const name = nameOf(tally, outcome.loser);
  const report = () => outbox.report(tally, round, outcome);
  if (!dealtIn.includes(outcome.loser)) return notify(`${name} is not in this round.`);
  if (!reported) return report();
  if (reported.loser === outcome.loser) return notify(`${name} already has this round’s letter.`);
  const consequence = [
    `As it stands: ${outcomeText(tally, reported)}.`,
    lastLetterText(tally, round, outcome),
    !tally.isOver && 'If this is a new round, cancel and deal it first.',
  ];
  confirmFirst(`Did ${name} lose round ${round}?`, consequence.filter(Boolean).join(' '), 'Change the round', report);
}

/**
 * @param {SpoonsTable} table
 * @param {Forecast} expected
 */
function nextStep(table, { view, tally, listed }) {
  const { round, outcome } = latestLine(tally);
  /** @type {(label: string, action?: () => unknown) => Child} */
  const step = (label, action) =>
    button(label, () => action?.(), {
      kind: 'primary.next',
      key: view.status,
      class: { alone: !table.isOpener },
      enabled: Boolean(action),
    });
  if (listed.length) return step('See what is not saved', () => openUnsaved(table));
  if (view.status === 'paused') return step('Resume', () => table.call('POST', '/resume'));
  if (!outcome) return step('Tap a name above');
  if (!tally.isOver) return step(`Deal round ${round + 1}`, () => table.outbox.deal(tally));
  if (table.outbox.taps.length) return step('That ends the game');
  const warning = 'The letters are wiped. After that, only this game’s winner can be changed.';
  return step('Play again', () => askToPlayAgain(table, 'Play again?', warning));
}

/** @type {(table: SpoonsTable) => boolean} */
const isCutOff = ({ outbox, offline }) => offline || outbox.isStuck;

/**
 * Returns the status line that says whether the taps so far are saved.
 * @param {SpoonsTable} table
 * @param {Forecast} expected
 */
function savingText(table, { view, tally, listed }) {
  const { taps } = table.outbox;
  const advice = survivesReload() ? 'Carry on: taps are sent later.' : 'Carry on, and keep this page open.';
  if (listed.length) return 'Not saved. The table has it otherwise.';
  if (isCutOff(table)) return `${taps.length ? 'Not saved' : 'Offline'}. ${advice}`;
  if (taps.length) return view.status === 'paused' ? 'Not saved until the game is resumed.' : 'Saving…';
  const latest = lineOf(tally.lines, tally.latestReport);
  return latest?.outcome
    ? `Saved. Round ${latest.round}: ${outcomeText(tally, latest.outcome)}`
    : 'Nothing to save yet.';
}

/**
 * Draws the status of the taps, with buttons to undo or correct the latest result.
 * @param {SpoonsTable} table
 * @param {Forecast} expected
 */
function latestResult(table, expected) {
  const { tally, listed } = expected;
  const latest = lineOf(tally.lines, tally.latestReport);
  const failed = listed.length || (isCutOff(table) && table.outbox.taps.length);
  return h(
    'div.latest',
    { class: { failed } },
    h('p', { role: 'status' }, savingText(table, expected)),
    latest && [
      button('Undo', () => table.outbox.report(tally, latest.round, NO_LETTER), {
        enabled: Boolean(latest.outcome?.loser),
      }),
      button('Correct', () => openRoundCorrection(table, latest.round)),
    ],
  );
}

/**
 * @param {SpoonsTable} table
 * @param {Forecast} expected
 * @param {boolean} falseGrab
 */
function headline(table, { view, tally }, falseGrab) {
  if (view.status === 'paused') return ['Paused', 'Resume when everyone is back'];
  const stopped = table.outbox.taps.length ? unsavedStoppage(tally) : stoppage(view);
  return stopped ?? [falseGrab ? 'Who grabbed falsely?' : 'Who missed out?', layoutText(table, tally)];
}

/** @param {SpoonsTable} table */
function hostConsole(table) {
  /** @type {string | null} The game and round in which "False grab" was switched on, so that it is off in the next. */
  let falseGrabIn = null;

  return (/** @type {Forecast} */ expected) => {
    const { tally, listed } = expected;
    const { round, outcome } = latestLine(tally);
    const thisRound = `${tally.game} ${round}`;
    const isOpen = !outcome && listed.length === 0;
    const falseGrab = isOpen && falseGrabIn === thisRound;
    const voidRound = () =>
      confirmFirst('Void this round?', 'Nobody takes a letter.', 'Void the round', () =>
        table.outbox.report(tally, round, NO_LETTER),
      );

    function toggleFalseGrab() {
      falseGrabIn = falseGrab ? null : thisRound;
      redraw();
    }

    /** @param {Scorer} player */
    function culprit(player) {
      const { face, flags } = tile(table, tally, player);
      const props = {
        kind: 'tile.culprit',
        key: player.id,
        class: { ...flags, idle: !isOpen },
        'data-anchor': player.id,
      };
      // While a conflict waits for the host, the current round is not known, so a tap opens the conflict.
      const tap = () => (listed.length ? openUnsaved(table) : blame(table, tally, lossBy(player.id, falseGrab)));
      return button(face, tap, props);
    }

    return h(
      'div.console',
      heading(headline(table, expected, falseGrab)),
      tiles('div', { role: 'group' }, tally, culprit),
      latestResult(table, expected),
      h(
        'div.tools',
        tally.isOver
          ? button('Scorecard', () => openScorecard(table), { kind: 'plain.double' })
          : [
              button('False grab', toggleFalseGrab, { enabled: isOpen, 'aria-pressed': falseGrab }),
              button('Void round', voidRound, { enabled: isOpen }),
            ],
        button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') }),
        button('Seats', () => openSeating(table)),
        table.isOpener && button('Second device', () => offerTransfer(table, 'host')),
        nextStep(table, expected),
      ),
    );
  };
}

/**
 * Returns the board for real spoons. A host gets the console, and can switch to their hand or the scoreboard.
 * @param {SpoonsTable} table
 * @returns {Board}
 */
export function realSpoonsBoard(table) {
  const [drawConsole, felt] = [hostConsole(table), screenBoard(table)];
  let wantsConsole = true;
  /** @type {number | null} */
  let latestHand = null;

  /** Returns the game with the host's taps applied, or null if it has not been read yet or this is no host. */
  function expectedGame() {
    const { expected } = table.outbox;
    return table.isHost && expected?.tally.lines.length ? expected : null;
  }

  const unsavedGame = () => (table.outbox.taps.length ? expectedGame()?.tally : undefined);

  /** Whether to show the console. At each deal, a host who plays is switched to their hand. */
  function showsConsole() {
    const { number } = dealtView(table).round;
    if (hasHand(table) && table.inPlay && number !== latestHand) [latestHand, wantsConsole] = [number, false];
    return table.isHost && wantsConsole;
  }

  function toggle() {
    wantsConsole = !wantsConsole;
    redraw();
  }

  function draw() {
    const expected = showsConsole() && expectedGame();
    return expected ? drawConsole(expected) : hasHand(table) ? felt.draw() : scoreboard(table, unsavedGame());
  }

  function round() {
    const tally = unsavedGame();
    return tally && latestLine(tally).round;
  }

  const otherBoard = () => (showsConsole() ? (hasHand(table) ? 'My hand' : 'Board') : 'Console');
  return {
    draw,
    round,
    keys: () => (!showsConsole() && hasHand(table) && felt.keys?.()) || {},
    barButton: () => table.isHost && button(otherBoard(), toggle, { kind: 'quiet', key: 'board' }),
  };
}
