// Listing the host's table, for strangers to find.

import { h } from '../ui/dom.js';
import { closeSheets, openSheet } from '../ui/shell.js';
import { button, form, textField } from '../ui/widgets.js';

/** @import { Table } from '../table/table.js' */

/** @param {Table} table */
function askToList(table) {
  async function list(/** @type {Record<string, string>} */ { title }) {
    await table.request('PATCH', '', { room: { listed: true, title: title || null } });
    closeSheets();
  }
  const drawForm = form(list, { invalid: 'A title has at most 60 letters.' });
  const field = textField('Title, if you like', { name: 'title', value: table.view.room.title ?? '' });
  const consequence =
    'Anyone on this server can then find the table and join. From then on a pause waits for the round to end, a game cannot be restarted while someone else is in it, and real spoons cannot be used.';
  const draw = () => drawForm('.stack', h('p', consequence), field, h('button.primary', 'List the table'));
  openSheet({ title: 'Let strangers join?', closeLabel: 'Cancel', draw });
}

/** @param {Table} table */
export function listingButton(table) {
  if ((table.mode.refereed || table.view.sandbox || table.view.room.private) && !table.view.room.listed) return null;
  return table.view.room.listed
    ? button('Stop listing', () => table.call('PATCH', '', { room: { listed: false } }))
    : button('Let strangers join', () => askToList(table));
}
