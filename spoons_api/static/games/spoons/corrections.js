// Reporting a round with real spoons, and putting a report right.

import { h } from '../../ui/dom.js';
import { wholeName, nameOf } from '../../ui/names.js';
import { closeSheets, openSheet, redraw } from '../../ui/shell.js';
import { button } from '../../ui/widgets.js';

/** @import { SpoonsScorecardRound } from 'spoons-api-client' */
/** @import { SpoonsTable } from './types.js' */

/** @typedef {{ loser: string | null, reason?: string, correct?: boolean }} Report */

export const reportPath = (/** @type {number} */ round) => `/rounds/${round}/result`;

/**
 * @param {SpoonsTable} table
 * @param {number} round
 * @param {Report} body
 */
export function report(table, round, body) {
  table.outbox.add({ method: 'PUT', path: reportPath(round), body });
}

/** @type {(table: SpoonsTable, reported: Report) => string} */
export const reportText = ({ view }, { loser, reason }) =>
  loser ? `${nameOf(view, loser)} ${reason === 'false_grab' ? 'grabbed falsely' : 'missed out'}` : 'no letter';

/**
 * @param {SpoonsTable} table
 * @param {SpoonsScorecardRound} round
 */
export function openCorrection(table, round) {
  let falseGrab = round.reason === 'false_grab';

  /** @param {Report} result */
  function correct(result) {
    report(table, round.number, { ...result, correct: true });
    closeSheets();
  }

  function toggleFalseGrab() {
    falseGrab = !falseGrab;
    redraw();
  }

  function draw() {
    const { players, options } = table.view;
    const played = players.filter(
      ({ id }) => id === round.loser || (round.letters[id] ?? options.word) !== options.word,
    );
    const choices = played.map((player) => {
      const choose = () => correct({ loser: player.id, reason: falseGrab ? 'false_grab' : 'no_spoon' });
      return button(wholeName(player), choose, { key: player.id });
    });
    return [
      h(
        'p',
        `Reported: ${reportText(table, round)}. Who should have the letter? Who is out, and who wins, will follow.`,
      ),
      h('div.fields', choices),
      h(
        'div.pair',
        button('It was a false grab', toggleFalseGrab, { kind: 'quiet', 'aria-pressed': falseGrab }),
        button('Nobody: void it', () => correct({ loser: null }), { kind: 'quiet' }),
      ),
    ];
  }

  openSheet({ title: `Correct round ${round.number}`, closeLabel: 'Cancel', draw });
}
