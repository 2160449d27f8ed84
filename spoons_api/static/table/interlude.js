// Draws the middle of the table when no cards are moving: a pause, a round's result, or the winner.

import { openScorecard } from '../sheets/scorecard.js';
import { spoon } from '../ui/cards.js';
import { h } from '../ui/dom.js';
import { button, confirmFirst, countdown } from '../ui/widgets.js';
import { winnerText } from '../ui/words.js';
import { takeOverButton, waitingText } from './hosts.js';
import { newMatchButton } from './matches.js';
import { readinessText, readyButton, shortfallText, startingText } from './people.js';
import { startPractice } from './practice.js';

/** @import { Table } from './table.js' */

/**
 * @param {Table} table
 * @param {number} gameNumber The game to end. If another device has already ended it, the new game is not affected.
 */
export async function playAgain(table, gameNumber = table.view.game_number) {
  const ended = await table.call('POST', '/rematch', { game_number: gameNumber });
  if (ended && table.seat.practice) await startPractice(table);
}

/**
 * @param {Table} table
 * @param {string} question
 * @param {string} consequence
 */
export function askToPlayAgain(table, question, consequence) {
  const { game_number: asked } = table.view;
  confirmFirst(question, consequence, 'New game', () => playAgain(table, asked));
}

/** @param {Table} table */
function gameOver(table) {
  const { view, game, me } = table;
  // A match is never short of players, since computers fill its empty seats.
  const shortfall = view.room.auto_start && !view.match && shortfallText(table);
  const readiness = readinessText(table);
  return [
    view.winners.length > 0 && h('span.trophy', spoon(), spoon()),
    h('h2', winnerText(view)),
    h('p', view.winners.length ? game.victoryText(view) : 'The game was cut short, so it has no winner'),
    table.hostCan('rematch') && button('Play again', () => playAgain(table), { kind: 'primary' }),
    readiness && h('p', startingText(table) ?? `${shortfall || readiness} for another game`),
    ((!shortfall || me?.sitting_out) && readyButton(table)) || button('Scorecard', () => openScorecard(table)),
    takeOverButton(table),
    view.match && me && newMatchButton(table),
  ];
}

const isAway = (/** @type {Table} */ { me, view }) => me?.away && !me.out && !view.you?.blind;
const backButton = (/** @type {Table} */ table) =>
  button('I’m back', () => table.move({ type: 'back' }), { kind: 'primary' });

/** @param {Table} table */
function pause(table) {
  const idle = table.view.paused_by === 'idle';
  if (idle && isAway(table)) return [h('h2', 'Paused'), h('p', 'The game is waiting for you'), backButton(table)];
  return [
    h('h2', 'Paused'),
    h('p', idle ? 'Everyone still in is away' : table.isHost ? 'Time stands still' : waitingText(table)),
    table.hostCan('resume') && button('Resume', () => table.call('POST', '/resume'), { kind: 'primary' }),
    takeOverButton(table),
  ];
}

/** @param {Table} table */
function roundOver(table) {
  const { view, game } = table;
  if (!view.round?.result) return null;
  const { number, result, next_round_at: nextAt } = view.round;
  const [headline, reason] = game.resultText(view, result);
  return [
    game.resultBadge?.(view, result),
    h('h2', headline),
    h('p.reason', reason),
    nextAt ? countdown(view, nextAt) : !table.isHost && [h('p', waitingText(table)), takeOverButton(table)],
    table.hostCan('deal') && button('Deal now', () => table.call('POST', '/deal', { round: number + 1 })),
  ];
}

/**
 * Draws the pause, the round's result or the winner. Returns null while a round is being played.
 * @param {Table} table
 */
export function interlude(table) {
  const { status } = table.view;
  const parts = (status === 'finished' ? gameOver : status === 'paused' ? pause : roundOver)(table);
  return parts && h('section.interlude', { key: status, class: { halted: status !== 'playing' } }, parts);
}

/**
 * Draws the line above a player's cards. `inPlay` gives its text while they can play.
 * @param {Table} table
 * @param {() => string} inPlay
 * @param {unknown} urgent
 */
export function prompt(table, inPlay, urgent) {
  const { view } = table;
  if (isAway(table) && view.status === 'playing') return h('p.prompt', 'A computer has your seat.', backButton(table));
  const say = (/** @type {string} */ text) => h('p.prompt', { class: { urgent } }, h('span', text));
  if (view.status === 'finished') return say('The game is over');
  if (view.round?.result) return say('The round is over');
  if (view.you?.blind) return say('Wait for the next deal');
  return say(view.status === 'paused' ? 'The game is paused' : inPlay());
}
