// The page that a QR code or a shared link opens. It reads the table first, and offers the form only if one can join.

import { movePage, watchPage } from '../addresses.js';
import { arrive } from '../sheets/arrival.js';
import { leftSeatsAt, preferences } from '../storage.js';
import { barToJoining } from '../table/capacity.js';
import { lookAt } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { codeOf, wordsFor } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';
import { button, form, roomCodeLabel, textField } from '../ui/widgets.js';
import { SANDBOX_TEXT } from '../ui/words.js';
import { noSuchTable, toFrontPage } from './message.js';

/** @import { View } from 'spoons-api-client' */
/** @import { Screen } from '../types.js' */

const LOOK_AGAIN_MS = 2000;
/**
 * @type {Record<string, string | undefined>} The join button's label, by the result of `barToJoining`. With any other
 *   result, nobody can join.
 */
const JOIN_LABELS = { seat: 'Join', table_full: 'Join, and sit out', already_started: 'Join for the next game' };

/**
 * @param {string} code
 * @returns {Screen}
 */
export function joinScreen(code) {
  /** @type {View | null} */
  let view = null;
  let isMissing = false;
  let nextLook = 0;
  let hasLeft = false;
  const [left] = leftSeatsAt(code);
  const name = left?.name ?? preferences().name;
  const bar = () => view && barToJoining(view);
  const joinForm = form((fields) => arrive(code, fields.name, Boolean(bar())).finally(() => hasLeft || look()));

  // Reads the table, and again every 2 s while it has no seat. A connection is not used, since it counts as a watcher.
  async function look() {
    try {
      view = await lookAt(code);
    } catch (error) {
      isMissing = codeOf(error) === 'no_such_table';
    }
    clearTimeout(nextLook);
    if (hasLeft) return;
    if (bar() && !isMissing && !view?.match) nextLook = window.setTimeout(look, LOOK_AGAIN_MS);
    redraw();
  }

  function leave() {
    hasLeft = true;
    clearTimeout(nextLook);
  }

  function wayIn() {
    const why = bar();
    const label = JOIN_LABELS[why ?? 'seat'];
    if (why && !label) return h('p.panel', wordsFor(why));
    return joinForm(
      '.panel.stack',
      why && h('p', wordsFor(why)),
      left?.name && h('p.hint', `You were here as ${verbatim(left.name)}, and come back with your wins.`),
      textField('Your name', { name: 'name', value: name, required: true, enterkeyhint: 'go' }),
      h('button.primary', { key: label }, label),
    );
  }

  function draw() {
    if (isMissing) return noSuchTable(code);
    return h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Join table ', roomCodeLabel(code)),
      view?.room.title && h('p.title', h('bdi', view.room.title)),
      view?.sandbox && h('p.warning', SANDBOX_TEXT),
      wayIn(),
      h(
        'div.pair',
        button('Watch', () => navigate(watchPage(code), { replace: true })),
        toFrontPage(),
      ),
      button('Moving here from another device?', () => navigate(movePage(code), { replace: true }), { kind: 'quiet' }),
    );
  }

  look();
  return { draw, leave };
}
