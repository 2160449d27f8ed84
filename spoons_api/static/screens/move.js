// Takes over a seat, or the host's controls, from another device.

import { joinPage } from '../addresses.js';
import { moveHere } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { wordsFor } from '../ui/refusals.js';
import { button, form, textField } from '../ui/widgets.js';
import { toFrontPage } from './message.js';

/** @import { Screen } from '../types.js' */

/**
 * @param {string} code
 * @param {string} scanned The letters in a QR code, which are sent at once. Without any, they are typed.
 * @returns {Screen}
 */
export function moveScreen(code, scanned) {
  const moveForm = form(({ letters }) => moveHere(code, letters), { invalid: wordsFor('no_such_transfer') });
  const field = textField('The eight letters', {
    name: 'letters',
    value: scanned,
    required: true,
    autocapitalize: 'characters',
    spellcheck: 'false',
    created: (input) => scanned && queueMicrotask(() => input.closest('form')?.requestSubmit()),
  });
  const draw = () =>
    h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Move to this device'),
      h('p', 'For the letters, choose “Move to another device” in the old one’s menu, or ask the host.'),
      moveForm('.panel.stack', field, h('button.primary', 'Move here')),
      h(
        'div.pair',
        button('To the table', () => navigate(joinPage(code), { replace: true })),
        toFrontPage(),
      ),
    );
  return { draw };
}
