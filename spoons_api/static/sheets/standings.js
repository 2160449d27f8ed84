// Who has won the night's games.

import { h } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { openSheet } from '../ui/shell.js';
import { linkButton } from '../ui/widgets.js';

/** @import { Standings } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Child } from '../types.js' */

/**
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child} rows
 */
export function scoreTable(label, headings, rows) {
  const head = h(
    'thead',
    h(
      'tr',
      headings.map((heading) => h('th', { scope: 'col' }, heading)),
    ),
  );
  return h('div.scores', { role: 'region', 'aria-label': label, tabindex: 0 }, h('table', head, h('tbody', rows)));
}

/** @param {Standings} standings */
function grid({ players, games }) {
  if (games.length === 0) return h('p', 'No game has been finished yet.');
  const rows = players.map((player) =>
    h('tr', h('th', { scope: 'row' }, wholeName(player)), h('td', h('b', player.wins)), h('td', player.games)),
  );
  return scoreTable('Standings', ['Player', 'Wins', 'Games'], rows);
}

/** @param {Table} table */
export function openStandings({ records, url }) {
  function draw() {
    const standings = records.standings();
    return [
      h('div.steps', linkButton('Print', `${url}/standings.html`), linkButton('Spreadsheet', `${url}/standings.csv`)),
      standings ? grid(standings) : h('p', 'Loading…'),
    ];
  }
  openSheet({ title: 'Standings', draw });
}
