// The sheet that lists the taps which the table contradicts. The host applies each tap or discards it.

import { h } from '../ui/dom.js';
import { nameOf } from '../ui/names.js';
import { closeSheet, openSheet, redraw, shownSheet } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { lineFor, waysToApply } from './taps.js';
import { outcomeText } from './words.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Forecast, Tap } from './types.js' */

const TITLE = 'Not saved';

/**
 * @param {Forecast} expected
 * @param {Tap} tap
 */
function tapText({ tally }, { game, round, outcome, was, name }) {
  const which = game === tally.game ? `Round ${round}` : `Game ${game}, round ${round}`;
  if (!outcome) return `${which} was dealt`;
  // Add the loser's name from the tap, since they may have left the table.
  const company = { players: [...tally.players, /** @type {Player} */ ({ id: outcome.loser, name })] };
  return `${which}${was === undefined ? ':' : ', corrected:'} ${outcomeText(company, outcome)}`;
}

/** @param {Forecast} expected */
function obstacleText(expected) {
  const { tally, listed, obstacle } = expected;
  const [tap] = listed;
  const theirs = lineFor(expected, tap)?.outcome;
  switch (obstacle) {
    case 'other_result':
      return `For that round the table has: ${theirs && outcomeText(tally, theirs)}.`;
    case 'not_dealt_in':
      return `At the table, ${nameOf(tally, tap.outcome?.loser)} is not in that round.`;
    case 'game_over':
      return 'At the table, the game ended before that round. If it should not have, put it right under Scores first.';
    case 'earlier_game':
      return 'The table has gone on to another game. The winner of that one can still be changed under Scores.';
    default:
      return tap.refusal === 'not_allowed'
        ? 'That would have left nobody in. Put someone else’s letters right first.'
        : 'The table could not take it at the time.';
  }
}

/** Returns the taps that are results. Deals are not listed, since a round's result implies its deal. */
const worthListing = (/** @type {Tap[]} */ taps) => taps.filter(({ outcome }) => outcome);

/** @param {Table} table */
function draw({ outbox }) {
  const { expected } = outbox;
  if (!expected?.listed.length) return null;
  const [first, ...rest] = expected.listed;
  const [ways, behind] = [waysToApply(expected), worthListing(rest)];
  const letGo = (/** @type {Tap} */ tap, /** @type {string} */ label) =>
    button(label, () => outbox.letGo([tap]), { 'aria-label': tap === first ? null : `Let go of round ${tap.round}` });
  const letAllGo = () =>
    confirmFirst('Let them all go?', 'The table keeps the score that it has.', 'Let them go', () =>
      outbox.letGo(expected.listed),
    );
  return [
    h(
      'div.stack.disputed',
      { key: first.id },
      h('p', 'You tapped: ', h('b', tapText(expected, first))),
      h('p', obstacleText(expected)),
      ways.instead && button('Use mine instead', () => outbox.apply('instead')),
      ways.asNewRound && button('Add mine as another round', () => outbox.apply('asNewRound')),
      ways.asItIs && button('Apply it', () => outbox.apply('asItIs')),
      letGo(first, 'Let mine go'),
    ),
    behind.length > 0 && [
      h('p.hint', 'These are saved as soon as you have decided.'),
      h(
        'ol.unsaved',
        behind.map((tap) => h('li', { key: tap.id }, h('span', tapText(expected, tap)), letGo(tap, 'Let go'))),
      ),
      button('Let them all go', letAllGo, { kind: 'quiet' }),
    ],
  ];
}

/** @param {Table} table */
export function openUnsaved(table) {
  if (shownSheet()?.title !== TITLE) openSheet({ title: TITLE, closeLabel: 'Later', draw: () => draw(table) });
}

/**
 * Returns a function to call after each change, which opens the sheet for a new conflict and closes it when empty.
 * @param {Table} table
 */
export function followUnsaved(table) {
  /** @type {string | undefined} */
  let announced;
  return () => {
    const first = table.outbox.expected?.listed[0];
    if (!first && shownSheet()?.title === TITLE) closeSheet();
    if (!first?.listed || first.id === announced || !table.isHost) return;
    announced = first.id;
    openUnsaved(table);
  };
}

/**
 * Draws the unsaved taps on a device that has lost the table or is no longer a host, to be entered elsewhere.
 * @param {Table} table
 */
export function strandedTaps({ outbox }) {
  const { expected, taps } = outbox;
  if (!expected || worthListing(taps).length === 0) return null;

  function letGo() {
    outbox.letGo(taps);
    redraw(); // The table has ended here, so a change to the outbox no longer causes a redraw.
  }

  return h(
    'section.panel.stack.stranded',
    h('h2', 'These taps were not saved'),
    h(
      'ol.unsaved',
      worthListing(taps).map((tap) => h('li', tapText(expected, tap))),
    ),
    button('Let them go', letGo),
  );
}
