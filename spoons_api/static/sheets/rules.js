// The rules, for people: in three lines, and in full.

import { games } from '../catalog.js';
import { h } from '../ui/dom.js';
import { openSheet } from '../ui/shell.js';

/** @import { Game, Options } from '../types.js' */

const AT_EVERY_TABLE = [
  'Races go by how fast you reacted, so a slow connection does not lose you one.',
  'If you stop playing, a computer stands in until your next move.',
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

export function openRules() {
  const rules = games.map((game) => Object.entries(game.rules).map(section));
  const keys = games.map((game) => [
    h('h3', `Keys in ${game.title}`),
    h(
      'dl.keys',
      game.keys.map(([key, effect]) => [h('dt', key), h('dd', effect)]),
    ),
  ]);
  const draw = () => h('div.prose', { tabindex: 0 }, rules, section(['At every table', AT_EVERY_TABLE]), keys);
  openSheet({ title: 'Rules', draw });
}
