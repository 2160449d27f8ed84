// A page that says what has happened, and where one can go from here.

import { ROOT } from '../addresses.js';
import { spoon } from '../ui/cards.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { button } from '../ui/widgets.js';

/** @import { Child } from '../types.js' */

export const toFrontPage = () => button('Front page', () => navigate(ROOT));

/** @type {(title: string, detail: Child, ...actions: Child[]) => Child} */
export const message = (title, detail, ...actions) =>
  h('div.page.narrow', { key: title }, spoon(), h('h1', title), h('p', detail), actions, toFrontPage());

export const noSuchTable = (/** @type {string} */ code) =>
  message(
    'There is no such table',
    `No table has the code ${verbatim(code)}, unless it is a private one, which only its own players can see. Check the code or the link with the host.`,
  );
