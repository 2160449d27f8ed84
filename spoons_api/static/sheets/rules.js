// Shows the rules: in three lines, and in full.

import { games } from '../catalog.js';
import { h } from '../ui/dom.js';
import { openSheet } from '../ui/shell.js';
import { button } from '../ui/widgets.js';

/** @import { Child, Game, Options } from '../types.js' */

const AT_EVERY_TABLE = [
  'Races go by how fast you reacted, so a slow connection does not lose you one.',
  'If you stop playing, a computer stands in until your next move.',
  'If you leave during a game, you forfeit it. You can come back for the next, and keep your wins.',
];

const items = (/** @type {string[]} */ lines) => lines.map((line) => h('li', line));
const section = (/** @type {[string, string[]]} */ [title, rules]) => [h('h3', title), h('ul', items(rules))];

/**
 * @param {Game} game
 * @param {Options} options
 */
export function shortRules(game, options) {
  return h('ol.short-rules', { 'aria-label': 'The rules in short' }, items(game.shortRules(options)));
}

/**
 * Says how many rounds a game takes, with a button for another length.
 * @param {Game} game
 * @param {Options} options
 * @param {number} players
 * @param {(changes: Options) => unknown} change
 */
export function gameLength(game, options, players, change) {
  const length = game.length?.(options, players);
  if (!length) return null;
  const other = button(length.label, () => change(length.changes), { kind: 'quiet', key: 'length' });
  return h('p.length.wide', h('span', { role: 'status' }, length.text), other);
}

/** @type {(title: string, rows: [string, string][]) => Child} */
const controls = (title, rows) => [
  h('h3', title),
  h(
    'dl.keys',
    rows.map(([term, meaning]) => [h('dt', term), h('dd', meaning)]),
  ),
];

export function openRules() {
  const parts = games.map((game) => [
    Object.entries(game.rules).map(section),
    controls(`${game.title} by touch or mouse`, game.touch),
    controls(`Keys in ${game.title}`, game.keys),
  ]);
  const draw = () => h('div.prose', { tabindex: 0 }, parts, section(['At every table', AT_EVERY_TABLE]));
  openSheet({ title: 'Rules', draw });
}
