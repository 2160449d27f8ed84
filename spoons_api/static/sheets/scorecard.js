// The scorecard: how each round went for everyone.

import { gameNamed, optionsOf } from '../catalog.js';
import { h } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { openSheet } from '../ui/shell.js';
import { linkButton } from '../ui/widgets.js';
import { count, standing } from '../ui/words.js';

/** @import { Player, Scorecard } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { ScorecardRound } from '../types.js' */

/**
 * Players run down the page, since thirteen of them do not fit across a phone. The latest round comes first.
 * @param {Table} table
 * @param {Scorecard} card
 */
function grid(table, { players, rounds, winner, game }) {
  const { legend, remark, cell, total } = gameNamed(game).scorecard;
  const latestFirst = [...rounds].reverse();
  const heading = (/** @type {ScorecardRound} */ round) =>
    h('th', { scope: 'col' }, `Round ${round.number}`, h('small', remark(round)));
  const row = (/** @type {Player} */ player) =>
    h(
      'tr',
      { class: { out: player.out } },
      h(
        'th',
        { scope: 'row' },
        wholeName(player),
        h('small', total?.(player), ' ', player.id === winner ? 'winner' : standing(player)),
      ),
      latestFirst.map((round) => h('td', cell(round, player))),
    );
  return [
    h('p.hint', `${count(rounds.length, 'round')}. ${legend(optionsOf(table.view))}`),
    h(
      'div.scores',
      { role: 'region', 'aria-label': 'Rounds', tabindex: 0 },
      h(
        'table',
        h('thead', h('tr', h('th', { scope: 'col' }, 'Player'), latestFirst.map(heading))),
        h('tbody', players.map(row)),
      ),
    ),
  ];
}

/** @param {Table} table */
export function openScorecard(table) {
  function draw() {
    const card = table.records.scorecard(table.view.game_number);
    return [card ? grid(table, card) : h('p', 'Loading…'), linkButton('Print', `${table.url}/scorecard.html`)];
  }
  table.records.outdate();
  openSheet({ title: 'Scorecard', draw });
}
