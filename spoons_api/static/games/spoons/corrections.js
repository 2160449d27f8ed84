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
const REPORT_REFUSALS = {
  not_allowed: NOBODY_LEFT,
  already_reported: 'Another device gave that round a different result. Change it under Scores.',
};

export const reportPath = (/** @type {number} */ round) => `/rounds/${round}/result`;

/**
 * @param {SpoonsTable} table
 * @param {number} round
 * @param {Report} body
 */
export function report(table, round, body) {
  table.outbox.add({ method: 'PUT', path: reportPath(round), body, wording: REPORT_REFUSALS });
}

/** @type {(table: SpoonsTable, reported: Report) => string} */
export const reportText = ({ view }, { loser, reason }) =>
  loser ? `${nameOf(view, loser)} ${reason === 'false_grab' ? 'grabbed falsely' : 'missed out'}` : 'no letter';

/**
 * What follows if this player spells the word now.
 * @param {SpoonsTable} table
 * @param {Player} player
 * @param {string | null} [spared] Who gives up a letter in the same move, and so is in.
 */
function exitText({ view }, player, spared) {
  const others = view.players.filter(({ id, out, left }) => id !== player.id && (!out || (id === spared && !left)));
  if (others.length === 1) return `That ends the game, and ${nameOf(view, others[0].id)} wins.`;
  const isPlaying = view.round && !view.round.result && player.id in view.round.seats;
  return isPlaying ? 'The round that is being played is void.' : 'The game goes on with the others.';
}

/**
 * The same for one more letter, or null if that is not their last.
 * @param {SpoonsTable} table
 * @param {Player} player
 * @param {string | null} spared
 */
export function lastLetterText(table, player, spared) {
  const isLast =
    !player.out && player.id !== spared && [...player.letters].length + 1 === [...table.view.options.word].length;
  return isLast ? `${nameOf(table.view, player.id)} is then out. ${exitText(table, player, spared)}` : null;
}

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

  /** @param {Player} player */
  function choose(player) {
    const give = () => correct({ loser: player.id, reason: falseGrab ? 'false_grab' : 'no_spoon' });
    const follows = lastLetterText(table, player, round.loser);
    if (!follows) return give();
    confirmFirst(`Give round ${round.in_game} to ${nameOf(table.view, player.id)}?`, follows, 'Change the round', give);
  }

  function draw() {
    const played = table.view.players.filter(({ id }) => round.dealt_in.includes(id));
    return [
      h('p', `Reported: ${reportText(table, round)}. Who should have the letter?`),
      h(
        'div.pair',
        button('False grab', toggleFalseGrab, { kind: 'quiet', 'aria-pressed': falseGrab }),
        button('Nobody', () => correct({ loser: null }), { kind: 'quiet' }),
      ),
      h(
        'div.fields.names',
        played.map((player) => button(wholeName(player), () => choose(player), { key: player.id })),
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

  /** @param {number} number */
  function set(number) {
    const save = () => table.call('PATCH', `/players/${player.id}`, { letters: number }, { not_allowed: NOBODY_LEFT });
    if (number < word.length) return save();
    confirmFirst(`Put ${nameOf(view, player.id)} out?`, exitText(table, player), 'Give the last letter', save);
  }

  return h(
    'div.steps.set-letters',
    button('−', () => set(had - 1), { 'aria-label': 'One letter fewer', enabled: had > 0 }),
    h('p', { role: 'status' }, letters(player.letters, view.options.word) ?? (had ? 'Out' : 'In')),
    button('+', () => set(had + 1), { 'aria-label': 'One letter more', enabled: had < word.length }),
  );
}
