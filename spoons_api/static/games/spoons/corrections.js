// The host's controls for correcting rounds and letters, with real spoons.

import { afterResult, latestLine, lengthOf, lineOf, NO_LETTER, tallyOf, withMarks } from '../../console/tally.js';
import { endingText, outcomeText } from '../../console/words.js';
import { h } from '../../ui/dom.js';
import { nameOf, wholeName } from '../../ui/names.js';
import { closeSheets, openSheet, redraw } from '../../ui/shell.js';
import { button, confirmFirst } from '../../ui/widgets.js';
import { letters } from './words.js';

/** @import { Player, SpoonsScorecardRound } from 'spoons-api-client' */
/** @import { Line, Outcome, Tally } from '../../console/types.js' */
/** @import { SpoonsTable } from './types.js' */

/** @type {(player: string, falseGrab: boolean) => Outcome & { loser: string }} */
export const lossBy = (loser, falseGrab) => ({ loser, reason: falseGrab ? 'false_grab' : 'no_spoon' });

/**
 * Returns a sentence on what happens to the game when a player is put out.
 * @param {Tally} before
 * @param {Tally} after
 */
function exitText(before, after) {
  if (after.isOver) return endingText(after);
  const isVoided = !latestLine(before).outcome && latestLine(after).outcome;
  return isVoided ? 'The round that is being played is void.' : 'The game goes on with the others.';
}

/**
 * Returns a warning that a correction puts its loser out, or null if it does not.
 * @param {Tally} tally
 * @param {number} round
 * @param {Outcome} outcome
 */
export function lastLetterText(tally, round, outcome) {
  const after = afterResult(tally, round, outcome);
  const isOut = (/** @type {Tally} */ { players }) => players.some(({ id, out }) => id === outcome.loser && out);
  return isOut(after) && !isOut(tally)
    ? `${nameOf(tally, outcome.loser)} is then out. ${exitText(tally, after)}`
    : null;
}

/**
 * @param {SpoonsTable} table
 * @param {number} round
 * @param {(() => void) | null} [watch] Opens the round's replay.
 */
export function openRoundCorrection({ outbox }, round, watch) {
  const tally = outbox.expected?.tally;
  const { outcome: shown, dealtIn } = /** @type {Partial<Line>} */ (tally && lineOf(tally.lines, round)) ?? {};
  if (!tally || !shown || !dealtIn) return;
  let falseGrab = shown.reason === 'false_grab';

  const correct = (/** @type {Outcome} */ outcome) => {
    outbox.report(tally, round, outcome);
    closeSheets();
  };

  function toggleFalseGrab() {
    falseGrab = !falseGrab;
    redraw();
  }

  const choose = (/** @type {Player} */ { id }) => {
    const outcome = lossBy(id, falseGrab);
    const follows = lastLetterText(tally, round, outcome);
    if (!follows) return correct(outcome);
    confirmFirst(`Did ${nameOf(tally, id)} lose round ${round}?`, follows, 'Change the round', () => correct(outcome));
  };

  const played = tally.players.filter(({ id }) => dealtIn.includes(id));
  const draw = () => [
    h('p', `Reported: ${outcomeText(tally, shown)}. Who should have the letter?`),
    h(
      'div.pair',
      button('False grab', toggleFalseGrab, { kind: 'quiet', 'aria-pressed': falseGrab }),
      button('Nobody', () => correct(NO_LETTER), { kind: 'quiet' }),
    ),
    h(
      'div.fields.names',
      played.map((player) => button(wholeName(player), () => choose(player), { key: player.id })),
    ),
    watch && button('Step through the round', watch, { kind: 'quiet' }),
  ];
  openSheet({ title: `Correct round ${round}`, closeLabel: 'Cancel', draw });
}

/** @type {(table: SpoonsTable, row: SpoonsScorecardRound, watch: (() => void) | null) => void} */
export const openCorrection = (table, row, watch) => openRoundCorrection(table, row.in_game, watch);

/**
 * Draws the buttons that set a player's letters directly, for when nobody remembers which round was wrong.
 * @param {SpoonsTable} table
 * @param {Player} player
 */
export function letterControls(table, player) {
  const { view } = table;
  if (!view.round) return null;
  const spelt = player.letters ?? '';
  const [had, most] = [lengthOf(spelt), lengthOf(view.options.word)];
  const wording = { not_allowed: 'That would leave nobody in. Put someone else’s letters right first.' };

  /** @param {number} number */
  function set(number) {
    const save = () => table.call('PATCH', `/players/${player.id}`, { letters: number }, wording);
    if (number < most) return save();
    const tally = tallyOf(view);
    const follows = exitText(tally, withMarks(tally, { [player.id]: 1 }));
    confirmFirst(`Put ${nameOf(view, player.id)} out?`, follows, 'Give the last letter', save);
  }

  return h(
    'div.steps.set-letters',
    button('−', () => set(had - 1), { 'aria-label': 'One letter fewer', enabled: had > 0 }),
    h('p', { role: 'status' }, letters(spelt, view.options.word) ?? (had ? 'Out' : 'In')),
    button('+', () => set(had + 1), { 'aria-label': 'One letter more', enabled: had < most }),
  );
}
