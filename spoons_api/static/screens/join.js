// Where a QR code or a shared link leads. It looks at the table first, so that nobody fills in a form in vain.

import { watchPage } from '../addresses.js';
import { preferences } from '../storage.js';
import { barToJoining, join, lookAt, reclaim } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { codeOf, wordsFor } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';
import { button, form, textField } from '../ui/widgets.js';
import { noSuchTable, toFrontPage } from './message.js';

/** @import { Screen } from '../types.js' */

/**
 * @param {string} code
 * @returns {Screen}
 */
export function joinScreen(code) {
  /** @type {string | null} */
  let bar = null;
  const { name } = preferences();
  const joinForm = form((fields) => join(code, fields.name));
  const moveForm = form(({ token }) => reclaim(code, token.replace(/\s/g, '')), {
    bad_token: 'That is not a key to any seat here. Check it, or ask the host for a new one.',
  });

  lookAt(code)
    .then(barToJoining, (error) => (codeOf(error) === 'no_such_table' ? 'no_such_table' : null))
    .then((found) => {
      bar = found;
      redraw();
    });

  function draw() {
    if (bar === 'no_such_table') return noSuchTable(code);
    const nameField = textField('Your name', { name: 'name', value: name, required: true, enterkeyhint: 'go' });
    return h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Join table ', h('span.room-code', code)),
      bar ? h('p.panel', wordsFor(bar)) : joinForm('.panel.stack', nameField, h('button.primary', 'Join')),
      h(
        'div.pair',
        button('Watch', () => navigate(watchPage(code), { replace: true }), { kind: bar ? 'primary' : 'plain' }),
        toFrontPage(),
      ),
      h(
        'details',
        h('summary', 'Moving your seat to this device?'),
        moveForm(
          '.stack',
          textField('Seat key, from the host', {
            name: 'token',
            required: true,
            autocapitalize: 'none',
            pattern: '[ -~]+',
          }),
          h('button.plain', 'Take my seat'),
        ),
      ),
    );
  }
  return { draw };
}
