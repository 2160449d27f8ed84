// The scorecard of any of the table's games. Tapping a round opens it, to be corrected or replayed.

import { gameNamed } from '../catalog.js';
import { h } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { openSheet, redraw } from '../ui/shell.js';
import { button, select } from '../ui/widgets.js';
import { count, standing } from '../ui/words.js';
import { openReplay } from './replay.js';
import { exportButtons, openStandings, scoreTable, smallPrint } from './standings.js';
import { winnerRuling, winnersOf } from './winner.js';

/** @import { Player, Scorecard, View } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Choices, ScorecardRound } from '../types.js' */

/**
 * Returns the view as it was in a scorecard's game. The players, the game and its options may have changed since.
 * @param {Table} table
 * @param {Scorecard} card
 */
function viewOfGame({ view }, card) {
  const { game, players, winner } = card;
  const winners = winnersOf(card);
  const options = card.game_number === view.game_number ? view.options : gameNamed(game).scorecard.optionsOf?.(card);
  return /** @type {View} */ ({ ...view, game, options, players, winner, winners, round: null });
}

/**
 * Returns the function that a tap on this round calls, or null if a tap does nothing.
 * @param {Table} table
 * @param {Scorecard} card
 * @param {ScorecardRound} round
 */
function openerOf(table, card, round) {
  const game = gameNamed(card.game);
  const watch = game.replay.has(round) ? () => openReplay(table, viewOfGame(table, card), card.rounds, round) : null;
  const change = card.game_number === table.view.game_number && table.hostCan('correct') && game.openCorrection;
  return change ? () => change(table, round, watch) : watch;
}

/**
 * Says how the game went for a player, and for a winner how many rounds a computer played for them.
 * @param {Scorecard} card
 * @param {Player} player
 */
function outcomeText({ results }, player) {
  const { won, rounds_away: away } = results.find((result) => result.player === player.id) ?? {};
  if (won) return away ? `winner, ${count(away, 'round')} away` : 'winner';
  return player.forfeit ? 'forfeit' : standing(player);
}

/**
 * Draws the scores with a row for each player, since thirteen columns do not fit a phone. The latest round is first.
 * @param {Table} table
 * @param {Scorecard} card
 */
function grid(table, card) {
  const { legend, remark, cell, total, footnotes } = gameNamed(card.game).scorecard;
  const view = viewOfGame(table, card);
  const latestFirst = [...card.rounds].reverse();

  /** @param {ScorecardRound} round */
  function heading(round) {
    const [number, open] = [round.in_game, openerOf(table, card, round)];
    const label = open ? button(String(number), open, { 'aria-label': `Round ${number}` }) : number;
    return [label, h('small', remark(round))];
  }

  /** @param {Player} player */
  function row(player) {
    const outcome = h('small', total?.(player, view), ' ', outcomeText(card, player));
    return h(
      'tr',
      { class: { out: player.out } },
      h('th', { scope: 'row' }, wholeName(player), outcome),
      latestFirst.map((round) => h('td', cell(round, player, view))),
    );
  }

  const invitation = card.rounds.some((round) => openerOf(table, card, round)) ? 'Tap a number to open it.' : '';
  return [
    h('p.hint', `${count(card.rounds.length, 'round')}. ${invitation} ${legend(card.rounds)}`),
    scoreTable('Rounds', ['Round', ...latestFirst.map(heading)], card.players.map(row)),
    footnotes?.(card, view).map((line) => h('p.hint', line)),
  ];
}

/** @param {Table} table */
export function openScorecard(table) {
  const { view, records } = table;
  let shown = view.round ? view.game_number : view.game_number - 1;

  function choose(/** @type {number} */ number) {
    shown = number;
    redraw();
  }

  function draw() {
    const card = records.scorecard(shown);
    /** @type {Choices<number>} */
    const games = Array.from({ length: table.view.game_number }, (_, place) => [place + 1, `Game ${place + 1}`]);
    return [
      games.length > 1 && select('Show', games, shown, choose),
      h(
        'div.steps.compact',
        button('Standings', () => openStandings(table)),
        exportButtons(table, '/scorecard', `?game=${shown}`),
      ),
      card ? [winnerRuling(table, card), grid(table, card), smallPrint(card)] : h('p', 'Loading…'),
    ];
  }

  records.outdate();
  openSheet({ title: 'Scorecard', draw });
}
