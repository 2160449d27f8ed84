// Playing with people one does not know: a quick match, or a table that its host has listed.

import { apiUrl, joinPage } from '../addresses.js';
import { gameNamed, games } from '../catalog.js';
import { request } from '../connection.js';
import { preferences } from '../storage.js';
import { findMatch } from '../table/matches.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { refusalText } from '../ui/refusals.js';
import { openSheet, redraw } from '../ui/shell.js';
import { button, form, textField } from '../ui/widgets.js';

/** @import { Summary, TableList } from 'spoons-api-client' */

/** @param {Summary} table */
function listing({ id, game, title, status, players, max_players: most }) {
  const about = `${gameNamed(game).title} · ${players} of ${most}${status === 'lobby' ? '' : ' · being played'}`;
  const face = [title ? h('bdi', title) : `Table ${verbatim(id)}`, h('small', about)];
  return button(face, () => navigate(joinPage(id)), { kind: 'resume', key: id });
}

export function openStrangers() {
  /** @type {TableList} */
  let list = { tables: [], next: null };
  /** @type {string | null} */
  let status = 'Looking…';

  /** @param {string | null} cursor */
  async function load(cursor) {
    try {
      /** @type {TableList} */
      const { tables, next } = await request(
        'GET',
        apiUrl(`/tables${cursor ? `?${new URLSearchParams({ cursor })}` : ''}`),
      );
      list = { tables: cursor ? [...list.tables, ...tables] : tables, next };
      status = list.tables.length
        ? null
        : 'No table is listed just now. Try a quick match, or host a party and list it.';
    } catch (error) {
      status = refusalText(error);
    }
    redraw();
  }

  const matchForm = form(({ game, name }) => findMatch(game, name));
  const nameField = textField('Your name', { name: 'name', value: preferences().name, required: true });
  const draw = () => [
    h('h3', 'Quick match'),
    matchForm(
      '.pair',
      h('div.wide', nameField),
      games.map((game) => h('button.primary', { name: 'game', value: game.name }, game.title)),
      h('p.wide.hint', 'It starts when the table is full. After a short wait, computers take the empty seats.'),
    ),
    h('h3', 'Open tables'),
    list.tables.map(listing),
    h('p.hint', { role: 'status' }, status),
    h(
      'div.steps',
      button('Look again', () => load(null)),
      list.next && button('More', () => load(list.next)),
    ),
  ];
  openSheet({ title: 'Play with others', draw });
  load(null);
}
