// Reporting a round with real spoons, and putting the letters right.

import { h } from '../../ui/dom.js';
import { wholeName, nameOf } from '../../ui/names.js';
import { closeSheets, openSheet, redraw } from '../../ui/shell.js';
import { button, confirmFirst } from '../../ui/widgets.js';
import { letters } from './words.js';

/** @import { Player, SpoonsScorecardRound } from 'spoons-api-client' */
/** @import { SpoonsTable } from './types.js' */

/** @typedef {{ loser: string | null, reason?: string, correct?: boolean }} Report */

const NOBODY_LEFT = 'That would leave nobody in. Put someone else’s letters right first.';

export const reportPath = (/** @type {number} */ round) => `/rounds/${round}/result`;

/**
 * @param {SpoonsTable} table
 * @param {number} round
 * @param {Report} body
 */
export function report(table, round, body) {
  table.outbox.add({ method: 'PUT', path: reportPath(round), body, wording: { not_allowed: NOBODY_LEFT } });
}

/** @type {(table: SpoonsTable, reported: Report) => string} */
export const reportText = ({ view }, { loser, reason }) =>
  loser ? `${nameOf(view, loser)} ${reason === 'false_grab' ? 'grabbed falsely' : 'missed out'}` : 'no letter';

/**
 * @param {SpoonsTable} table
 * @param {SpoonsScorecardRound} round
 * @param {(() => void) | null} [watch] Steps through the round.
 */
export function openCorrection(table, round, watch) {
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
      watch && button('Step through the round', watch, { kind: 'quiet' }),
    ];
  }

  openSheet({ title: `Correct round ${round.in_game}`, closeLabel: 'Cancel', draw });
}

/**
 * For when nobody remembers which round was wrong.
 * @param {SpoonsTable} table
 * @param {Player} player
 */
export function letterControls(table, player) {
  const { view } = table;
  if (!view.round) return null;
  const word = [...view.options.word];
  const had = [...player.letters].length;
  const name = nameOf(view, player.id);
  const others = view.players.filter(({ id, out }) => id !== player.id && !out);

  /** @param {number} number */
  function set(number) {
    const save = () => table.call('PATCH', `/players/${player.id}`, { letters: number }, { not_allowed: NOBODY_LEFT });
    if (number < word.length) return save();
    const follows =
      others.length === 1
        ? `That ends the game, and ${nameOf(view, others[0].id)} wins.`
        : 'A round that is being played is void.';
    confirmFirst(`Put ${name} out?`, follows, 'Give the last letter', save);
  }

  return h(
    'div.steps.set-letters',
    button('−', () => set(had - 1), { 'aria-label': 'One letter fewer', enabled: had > 0 }),
    h('p', { role: 'status' }, letters(player.letters, view.options.word) ?? (had ? 'Out' : 'In')),
    button('+', () => set(had + 1), { 'aria-label': 'One letter more', enabled: had < word.length }),
  );
}
