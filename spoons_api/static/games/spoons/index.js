// Spoons' `Game`: everything that the shared screens need to know of it.

import { h } from '../../ui/dom.js';
import { nameOf } from '../../ui/names.js';
import { realSpoonsBoard } from './console.js';
import { letterControls, openCorrection } from './corrections.js';
import { animate, news, tune, urgentNews } from './effects.js';
import { screenBoard } from './felt.js';
import { defaults, optionFields, PIG, reconcile } from './options.js';
import * as replay from './replay.js';
import { KEYS, length, RULES, shortRules, TOUCH } from './rules.js';
import * as scorecard from './scorecard.js';
import { isSuddenDeath, REFUSALS, resultText, victoryText } from './words.js';

/** @import { Player, SpoonsResult, SpoonsScorecardRound, SpoonsView } from 'spoons-api-client' */
/** @import { Board, Game } from '../../types.js' */
/** @import { SpoonsTable } from './types.js' */

/**
 * @param {SpoonsTable} table
 * @returns {Board}
 */
function board(table) {
  const [onScreen, real] = [screenBoard(table), realSpoonsBoard(table)];
  // A rematch can change the mode.
  const current = () => (table.mode.refereed ? real : onScreen);
  return {
    draw: () => current().draw(),
    keys: () => current().keys?.() ?? {},
    barButton: () => current().barButton?.(),
    round: () => current().round?.(),
  };
}

/**
 * Says what happens if a player leaves a game with real spoons. They are out at once, since no computer can stand in.
 * @param {SpoonsView} view
 * @param {Player} player
 */
function departure(view, player) {
  const { options, players, round } = view;
  if (options.spoons === 'screen') return null;
  const others = players.filter((other) => other.id !== player.id && !other.out);
  if (others.length === 1) return `That ends the game, and ${nameOf(view, others[0].id)} wins.`;
  const voids = round && !round.result && player.id in round.seats;
  return voids ? 'This round is void, and is dealt again with one spoon fewer.' : 'The game goes on with the others.';
}

/** @type {Game<SpoonsView, SpoonsResult, SpoonsScorecardRound>} */
export const spoons = {
  name: 'spoons',
  title: 'Spoons',
  players: { least: 3, most: 13 },
  modes: [
    { label: 'Spoons, all on screen', options: { spoons: 'screen', cards: 'screen' }, hostLabel: 'Host a party' },
    { label: 'Real spoons, cards on phones', options: { spoons: 'table', cards: 'screen' }, refereed: true },
    {
      label: 'Real spoons and real cards',
      options: { spoons: 'table', cards: 'table' },
      hostLabel: 'Real spoons',
      refereed: true,
      guests: true,
      seats: 26,
    },
  ],
  variants: [{ title: 'Pig', options: PIG }],
  defaults,
  reconcile,
  optionFields,
  shortRules,
  length,
  rules: RULES,
  touch: TOUCH,
  keys: KEYS,
  board,
  takesLateArrivals: (view) => view.options.late_join,
  departure,
  resultText,
  victoryText,
  resultBadge: ({ options }, { letter }) =>
    letter && !isSuddenDeath(options.word) && h('span.big-letter', { 'aria-hidden': true, translate: 'no' }, letter),
  reactionOf: ({ grabs }, id) => grabs.find(({ player }) => player === id)?.ms,
  refusals: REFUSALS,
  scorecard,
  openCorrection,
  seatControls: letterControls,
  replay,
  animate,
  tune,
  news,
  urgentNews,
};
