// Works out who is joining. This browser may have a seat at the table already, or have left one, under another name.

import { leftSeatsAt, playersSeatAt, tabsSeat } from '../storage.js';
import { join, rejoin } from '../table/joining.js';
import { h, verbatim } from '../ui/dom.js';
import { isSameName } from '../ui/names.js';
import { openSheet } from '../ui/shell.js';
import { form } from '../ui/widgets.js';

/** @import { Seat } from '../types.js' */

/** @typedef {[label: string, action: () => Promise<unknown>]} Answer */

/**
 * Asks whether a new name is the same person renamed, or a second person at this browser.
 * @param {string} known
 * @param {Answer} same
 * @param {Answer} other
 */
function askWhoItIs(known, same, other) {
  const drawForm = form(({ isSame }) => (isSame ? same : other)[1]());
  const draw = () =>
    drawForm(
      '.stack',
      h('p', known),
      h('button.primary', { name: 'isSame', value: 'yes' }, same[0]),
      h('button.plain', other[0]),
    );
  openSheet({ title: 'Is that you?', closeLabel: 'Cancel', draw });
}

const nameAt = (/** @type {Seat} */ { name }) => (name ? verbatim(name) : 'a player');

/**
 * Takes a seat under this name. It rejects if the server refuses.
 * @param {string} code
 * @param {string} name
 * @param {boolean} [later] True if the table has no seat just now.
 */
export async function arrive(code, name, later) {
  const held = playersSeatAt(code);
  const leftSeats = leftSeatsAt(code);
  const left = leftSeats.find((seat) => isSameName(seat.name ?? '', name));
  const joinAs = (/** @type {Seat | undefined} */ seat) => join(code, name, { left: seat, later });
  if (held?.name === name) return rejoin(held, name);
  if (left || !(held || leftSeats.length)) return joinAs(left);
  if (!held) {
    return askWhoItIs(
      `This browser was at the table as ${nameAt(leftSeats[0])}, whose wins are kept.`,
      [`Come back, renamed to ${verbatim(name)}`, () => joinAs(leftSeats[0])],
      ['Join as someone else', () => joinAs(undefined)],
    );
  }
  if (held.token === tabsSeat()?.token) return rejoin(held, name);
  askWhoItIs(
    `This browser is already at the table as ${nameAt(held)}.`,
    [`Rename that seat to ${verbatim(name)}`, () => rejoin(held, name)],
    ['Take a second seat', () => joinAs(undefined)],
  );
}
