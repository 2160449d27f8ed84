// The standings: who has won the table's games.

import { h } from '../ui/dom.js';
import { wholeName } from '../ui/names.js';
import { Objection, wordsFor } from '../ui/refusals.js';
import { openSheet } from '../ui/shell.js';
import { button, linkButton } from '../ui/widgets.js';
import { count, SANDBOX_TEXT } from '../ui/words.js';

/** @import { PlayerStanding, Standings } from 'spoons-api-client' */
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
      headings.map((heading) => h('th', { scope: 'col', class: { stacked: Array.isArray(heading) } }, heading)),
    ),
  );
  return h('div.scores', { role: 'region', 'aria-label': label, tabindex: 0 }, h('table', head, h('tbody', rows)));
}

/**
 * Fetches a record and saves it as a file. A private table needs this, since a link cannot carry a token.
 * @param {Table} table
 * @param {string} path
 */
async function download({ url, token, view }, path) {
  const answer = await fetch(url + path, { headers: { Authorization: `Bearer ${token}` } }).catch(() => null);
  if (!answer?.ok) throw new Objection(wordsFor('unreachable') ?? '');
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement('a'), { href, download: `${view.id}-${path.slice(1).split('?')[0]}` }).click();
}

/**
 * Returns the CSV separator that local spreadsheets expect: `;` where decimals have a comma, and in Switzerland and
 * Liechtenstein.
 */
function listSeparator() {
  // WebKit on Linux, as in a set-top box, can give a locale such as "C", which `toLocaleString` refuses.
  const language = /^[a-z]{2,3}(-([a-z]{2}|\d{3})\b)?/i.exec(navigator.language)?.[0] ?? 'en';
  return (1.5).toLocaleString(language).includes('.') && !/-(CH|LI)\b/.test(language) ? ',' : ';';
}

/**
 * @param {Table} table
 * @param {string} record The record's path, with no extension.
 */
export function exportButtons(table, record, query = '') {
  return Object.entries({ Print: 'html', Spreadsheet: 'csv' }).map(([label, extension]) => {
    const fields = new URLSearchParams(query);
    if (extension === 'csv') fields.set('separator', listSeparator());
    const path = `${record}.${extension}?${fields}`;
    const save = () => table.attempt(path, () => download(table, path));
    return table.view.room.private ? button(label, save) : linkButton(label, table.url + path);
  });
}

/**
 * Draws the notes under a record: any sandbox warning, and how long the table is kept.
 * @param {{ sandbox: boolean, kept_until: number }} record
 */
export function smallPrint({ sandbox, kept_until: keptUntil }) {
  const parts = /** @type {const} */ ({
    year: 'numeric',
    month: 'long',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
  const until = new Date(keptUntil).toLocaleString([], parts);
  return [
    sandbox && h('p.warning', SANDBOX_TEXT),
    h('p.hint', `This table and its scores are kept until ${until}, or longer if it is used again.`),
  ];
}

/** @param {PlayerStanding} player */
function marks({ forfeits, wins_with_rounds_away: helped }) {
  return [
    forfeits > 0 && h('small', count(forfeits, 'forfeit')),
    helped > 0 && h('small', `${count(helped, 'win')} with rounds away`),
  ];
}

/** @param {Standings} standings */
function grid({ players, games }) {
  if (games.length === 0) return h('p', 'No game has been finished yet.');
  const rows = players.map((player) =>
    h(
      'tr',
      h('th', { scope: 'row' }, wholeName(player), marks(player)),
      h('td', h('b', player.wins)),
      h('td', player.games),
    ),
  );
  return scoreTable('Standings', ['Player', 'Wins', 'Games'], rows);
}

/** @param {Table} table */
export function openStandings(table) {
  function draw() {
    const standings = table.records.standings();
    return [
      h('div.steps', exportButtons(table, '/standings')),
      standings ? [grid(standings), smallPrint(standings)] : h('p', 'Loading…'),
    ];
  }
  openSheet({ title: 'Standings', draw });
}
