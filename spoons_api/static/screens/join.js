// Where a QR code or a shared link leads. It looks at the table first, so that nobody fills in a form in vain.

import { movePage, watchPage } from '../addresses.js';
import { preferences } from '../storage.js';
import { barToJoining, join, lookAt } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { codeOf, wordsFor } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';
import { button, form, roomCodeLabel, textField } from '../ui/widgets.js';
import { noSuchTable, toFrontPage } from './message.js';

/** @import { Screen } from '../types.js' */

const LOOK_AGAIN_MS = 2000;

/**
 * @param {string} code
 * @returns {Screen}
 */
export function joinScreen(code) {
  /** @type {string | null} */
  let bar = null;
  /** @type {string | null} */
  let title = null;
  const { name } = preferences();
  const joinForm = form((fields) => join(code, fields.name));

  let nextLook = 0;
  let hasLeft = false;

  // A connection would count as a watcher, so the page asks again instead, for as long as there is no seat.
  async function look() {
    try {
      const view = await lookAt(code);
      [bar, title] = [barToJoining(view), view.room.title];
    } catch (error) {
      if (codeOf(error) === 'no_such_table') bar = 'no_such_table';
    }
    if (hasLeft) return;
    if (bar && bar !== 'no_such_table') nextLook = window.setTimeout(look, LOOK_AGAIN_MS);
    redraw();
  }

  function leave() {
    hasLeft = true;
    clearTimeout(nextLook);
  }

  function draw() {
    if (bar === 'no_such_table') return noSuchTable(code);
    const nameField = textField('Your name', { name: 'name', value: name, required: true, enterkeyhint: 'go' });
    return h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Join table ', roomCodeLabel(code)),
      title && h('p.title', h('bdi', title)),
      bar ? h('p.panel', wordsFor(bar)) : joinForm('.panel.stack', nameField, h('button.primary', 'Join')),
      h(
        'div.pair',
        button('Watch', () => navigate(watchPage(code), { replace: true }), { kind: bar ? 'primary' : 'plain' }),
        toFrontPage(),
      ),
      button('Moving here from another device?', () => navigate(movePage(code), { replace: true }), { kind: 'quiet' }),
    );
  }

  look();
  return { draw, leave };
}
