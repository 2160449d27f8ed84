// Where a QR code or a shared link leads. It looks at the table first, so that nobody fills in a form in vain.

import { watchPage } from '../addresses.js';
import { preferences } from '../storage.js';
import { barToJoining, join, lookAt, moveHere } from '../table/entry.js';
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
 * @param {string} [letters] From the QR code of a transfer.
 * @returns {Screen}
 */
export function joinScreen(code, letters) {
  /** @type {string | null} */
  let bar = null;
  const { name } = preferences();
  const joinForm = form((fields) => join(code, fields.name));
  const moveForm = form((fields) => moveHere(code, fields.letters), { invalid: wordsFor('no_such_transfer') });
  const sendScanned = (/** @type {HTMLElement} */ field) =>
    letters && queueMicrotask(() => field.closest('form')?.requestSubmit());
  const lettersProps = {
    name: 'letters',
    value: letters,
    required: true,
    autocapitalize: 'characters',
    created: sendScanned,
  };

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
        { open: Boolean(letters) },
        h('summary', 'Moving here from another device?'),
        moveForm('.stack', textField('The eight letters', lettersProps), h('button.plain', 'Move here')),
      ),
    );
  }
  return { draw };
}
