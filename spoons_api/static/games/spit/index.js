// Spit's `Game`: everything that the shared screens need to know of it.

import { group, seconds, selects } from '../../sheets/options.js';
import { h } from '../../ui/dom.js';
import { board } from './board.js';
import { animate, news, tune, urgentNews } from './effects.js';
import * as replay from './replay.js';
import { KEYS, RULES, SHORT_RULES, TOUCH } from './rules.js';
import { REFUSALS, resultText, victoryText } from './words.js';

/** @import { SpitResult, SpitScorecardRound, SpitView } from 'spoons-api-client' */
/** @import { Game, OptionRow } from '../../types.js' */

/** @type {OptionRow[]} */
const OPTIONS = [
  [
    'wrap',
    'Ace on king',
    [
      [true, 'Allowed'],
      [false, 'Not allowed'],
    ],
  ],
  [
    'stack_equal',
    'Equal cards',
    [
      [false, 'Stay apart'],
      [true, 'Can stack'],
    ],
  ],
  ['spit_ms', 'Count before a spit', seconds(0.5, 1, 1.5, 3)],
  [
    'max_rounds',
    'Length',
    [
      [null, 'To the last card'],
      [1, '1 round'],
      [3, '3 rounds'],
      [5, '5 rounds'],
      [10, '10 rounds'],
    ],
  ],
];

/** @type {(result: SpitResult, id: string) => number | undefined} */
const reactionOf = ({ slaps }, id) => slaps.find(({ player }) => player === id)?.ms;

/** @type {Game<SpitView, SpitResult, SpitScorecardRound>} */
export const spit = {
  name: 'spit',
  title: 'Spit',
  players: { least: 2, most: 2 },
  modes: [{ label: 'Spit, for two', options: {} }],
  defaults: () => ({ wrap: true, stack_equal: false, spit_ms: 1500, max_rounds: null }),
  optionFields: (change) => (options) => group('Spit', selects(OPTIONS, options, change)),
  shortRules: () => SHORT_RULES,
  rules: RULES,
  touch: TOUCH,
  keys: KEYS,
  board,
  takesLateArrivals: () => false,
  resultText,
  victoryText,
  reactionOf,
  refusals: REFUSALS,
  scorecard: {
    legend: () => 'Cards held, and the time to slap.',
    remark: ({ reason }) => (reason === 'void' ? reason : null),
    cell(round, { id }) {
      const ms = reactionOf(round, id);
      return [h('b', round.cards[id]), ms ? h('small', `${ms} ms`) : null];
    },
  },
  replay,
  animate,
  tune,
  news,
  urgentNews,
};
