// Wording that every game shares.

import { does, nameOf, playedByComputer, whose } from './names.js';

/** @import { Player, View } from 'spoons-api-client' */
/** @import { Choices, Level } from '../types.js' */

const USUAL_CREDIT_MS = 150;
const WINNERS_NAMED = 3;
/** @type {Choices<Level>} */
export const LEVELS = [
  ['easy', 'Easy'],
  ['standard', 'Standard'],
  ['expert', 'Expert'],
];
/** @type {[string, string]} */
export const VOID_TEXT = ['Round void', 'It does not count'];

export const SANDBOX_TEXT = 'This table is a sandbox, for testing. Whoever opened it may have chosen the cards.';

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Joins the parts into one text, and ends each with a full stop unless it has its own end mark. */
export const sentences = (/** @type {(string | false | null | undefined)[]} */ ...parts) =>
  parts.flatMap((part) => (part ? [/[.!?]$/.test(part) ? part : `${part}.`] : [])).join(' ');

/** @param {View} view */
export function winnerText(view) {
  const { winners, you } = view;
  if (winners.length < 2) return winners.length ? `${does(view, winners[0], 'win')}!` : 'Nobody wins';
  const others = winners.filter((id) => id !== you?.player).map((id) => nameOf(view, id));
  const viewer = others.length < winners.length ? ['You'] : [];
  const named = winners.length <= WINNERS_NAMED ? others : [`${others.length} ${viewer.length ? 'others' : 'players'}`];
  const all = [...viewer, ...named];
  return `${[all.slice(0, -1).join(', '), all[all.length - 1]].filter(Boolean).join(' and ')} share the win!`;
}

/**
 * Explains that a slow link was given extra time in a race. Returns '' if every link was quick.
 * @param {View} view
 * @param {{ player: string, credit_ms?: number }[]} presses
 */
export function creditText(view, presses) {
  const most = Math.max(...presses.map(({ credit_ms: credit = 0 }) => credit));
  const slowest = most > USUAL_CREDIT_MS && presses.find(({ credit_ms: credit }) => credit === most);
  if (!slowest) return '';
  return `. Reactions count: up to ${most} ms was allowed for ${whose(view, slowest.player)} slow link`;
}

/** @param {Player} player */
export function standing(player) {
  if (playedByComputer(player)) return 'computer';
  if (player.left) return 'left';
  if (player.benched) return player.sitting_out ? 'sitting out' : 'next game';
  return player.out ? 'out' : player.away ? 'away' : null;
}

/**
 * Tells the viewer why they are not in the round that is being played.
 * @param {Player} me
 */
export function sidelineText({ benched, sitting_out: sittingOut, out }) {
  if (benched) return sittingOut ? 'You are sitting this game out' : 'You are in from the next game';
  return out ? 'You are out. Stay and watch!' : 'You are in from the next round';
}
