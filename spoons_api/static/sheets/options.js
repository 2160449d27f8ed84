// The options sheet: for the tables that this browser will open, or for the one that it hosts.

import { optionsOf } from '../catalog.js';
import { prefer, preferences, preferredOptions } from '../storage.js';
import { setupFor } from '../table/setup.js';
import { h } from '../ui/dom.js';
import { openSheet, redraw } from '../ui/shell.js';
import { select } from '../ui/widgets.js';
import { LEVELS } from '../ui/words.js';

/** @import { Table } from '../table/table.js' */
/** @import { Child, Choices, Game, OptionRow, Options } from '../types.js' */

/** @type {(...values: number[]) => Choices} */
export const seconds = (...values) => values.map((value) => [value * 1000, `${value} s`]);

/** @type {(legend: string, ...fields: Child[]) => Child} */
export const group = (legend, ...fields) => h('fieldset', h('legend', legend), h('div.fields', fields));

/**
 * Draws a menu for each option. A value that the menu lacks, as another app may have set, is added to it.
 * @param {OptionRow[]} rows
 * @param {Options} options
 * @param {(changes: Options) => void} change
 */
export function selects(rows, options, change) {
  return rows.map(([name, label, offered]) => {
    const chosen = options[name];
    /** @type {Choices} */
    const choices = offered.some(([value]) => value === chosen) ? offered : [[chosen, String(chosen)], ...offered];
    return select(label, choices, chosen, (value) => change({ [name]: value }));
  });
}

/** @type {OptionRow[]} */
const PACE = [
  ['next_round_ms', 'Between rounds', seconds(1, 3, 6, 10, 30)],
  ['idle_ms', 'Stand-in after', [...seconds(10, 20, 60), [0, 'Never']]],
];

/**
 * Returns a function that draws a game's options. Each change is also saved as this browser's preference.
 * @param {Game} game
 * @param {Options} options Changed in place.
 */
function gameFields(game, options) {
  const draw = game.optionFields((changes) => {
    prefer({ [game.name]: { ...preferredOptions(game), ...changes } });
    Object.assign(options, changes);
    redraw();
  });
  return () => draw(game.reconcile?.(options) ?? options);
}

/** @param {Options} options Changed in place. */
function paceFields(options) {
  return selects(PACE, options, (changes) => {
    prefer({ pace: { ...preferences().pace, ...changes } });
    Object.assign(options, changes);
    redraw();
  });
}

/** @param {Game[]} games */
export function openPreferredOptions(games) {
  const fields = games.map((game) => gameFields(game, preferredOptions(game)));
  const draw = () => [
    h('p.hint', 'These count from the next practice game, and at the next table that you open.'),
    fields.map((drawFields) => drawFields()),
    group('Pace', paceFields({ ...preferences().pace })),
  ];
  openSheet({ title: 'Options', closeLabel: 'Done', draw });
}

/** @param {Table} table */
export function openTableOptions(table) {
  const { game, mode } = table;
  const options = optionsOf(table.view);
  const drawFields = gameFields(game, options);
  const levelField = () => select('New computers', LEVELS, preferences().level, (level) => prefer({ level }));
  const draw = () => [drawFields(), !mode.refereed && group('Pace', paceFields(options), levelField())];
  const tooLate = { already_started: 'The game started first, so it keeps the options that it had.' };
  const closed = () => table.ended || table.call('PATCH', '', setupFor(game, mode, options), tooLate);
  openSheet({ title: 'Options', closeLabel: 'Done', draw, closed });
}
