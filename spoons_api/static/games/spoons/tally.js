// The game as the host has tapped it, which is ahead of the view while the network is slow or down.

import { reportPath } from './corrections.js';
import { dealtView } from './felt.js';

/** @import { Player, SpoonsScorecardRound } from 'spoons-api-client' */
/** @import { Report } from './corrections.js' */
/** @import { SpoonsTable } from './types.js' */

/**
 * @param {SpoonsTable} table
 * @param {number} number
 */
function rowOf(table, number) {
  const scorecard = table.records.scorecard(table.view.game_number);
  return /** @type {SpoonsScorecardRound[]} */ (scorecard?.rounds ?? []).find((row) => row.number === number);
}

/**
 * This device's latest report of a round, if it is not saved yet or the view has not caught up with it.
 * @param {SpoonsTable} table
 * @param {number} number
 */
function reportAhead(table, number) {
  const { round } = dealtView(table);
  const { saved, waiting } = table.outbox;
  const isBehind = number > round.number || (number === round.number && !round.result);
  const tap = [...(isBehind ? saved : []), ...waiting].findLast(({ path }) => path === reportPath(number));
  return /** @type {Report | undefined} */ (tap?.body);
}

/**
 * The round that the host has got to, and its report, counting the taps that the view does not show yet.
 * @param {SpoonsTable} table
 */
export function progress(table) {
  const { round } = dealtView(table);
  const { saved, waiting } = table.outbox;
  const number = Math.max(round.number, ...[...saved, ...waiting].map(({ body }) => Number(body.round ?? 0)));
  const ahead = reportAhead(table, number);
  const reported = ahead ?? (number === round.number ? round.result : null);
  return { number, inGame: round.in_game + number - round.number, ahead, reported };
}

/**
 * The latest report, from whichever knows it best. `row` is its line on the scorecard, once that has come.
 * @param {SpoonsTable} table
 */
export function latestReport(table) {
  const { round } = dealtView(table);
  const reached = progress(table).number;
  const number = [reached, reached - 1].find((one) => reportAhead(table, one)) ?? round.correctable_round;
  if (!number) return null;
  const row = rowOf(table, number);
  const result = reportAhead(table, number) ?? (number === round.number ? round.result : row);
  return { number, inGame: round.in_game + number - round.number, result, row };
}

/**
 * The rounds whose letter the view does not show where the host has put it: who has it there, and who is to have it.
 * @param {SpoonsTable} table
 */
function lettersOnTheMove(table) {
  const { round } = dealtView(table);
  const { number: reached, inGame } = progress(table);
  return Array.from({ length: inGame }, (_, back) => reached - back).flatMap((number) => {
    const tapped = reportAhead(table, number);
    if (!tapped) return [];
    const shown = number < round.number ? rowOf(table, number) : number === round.number && round.result;
    // With no row for an earlier round there is no telling whether the view counts the tap already.
    return shown === undefined ? [] : [{ from: shown ? shown.loser : null, to: tapped.loser }];
  });
}

/**
 * The players, with the letters that those taps will give them.
 * @param {SpoonsTable} table
 * @returns {Player[]}
 */
export function talliedPlayers(table) {
  const word = [...table.view.options.word];
  const moves = lettersOnTheMove(table);
  return table.view.players.map((player) => {
    const change = moves.reduce((sum, { from, to }) => sum + Number(to === player.id) - Number(from === player.id), 0);
    if (!change || player.left) return player;
    const count = Math.max(0, [...player.letters].length + change);
    return { ...player, letters: word.slice(0, count).join(''), out: count >= word.length };
  });
}
