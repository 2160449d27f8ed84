// Takes over a seat, or the host's controls, from another device.

import { joinPage } from '../addresses.js';
import { playersSeatAt, saveSeat } from '../storage.js';
import { becomeHost, giveUpSeat, redeem, takeSeat } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h, verbatim } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { wordsFor } from '../ui/refusals.js';
import { button, form, textField } from '../ui/widgets.js';
import { message, toFrontPage } from './message.js';

/** @import { Child, Screen, Seat } from '../types.js' */

/**
 * @param {Seat} held The seat that this browser had at the table already.
 * @param {Seat} moved
 */
function askAboutOldSeat(held, moved) {
  const name = held.name ? verbatim(held.name) : 'another player';

  function giveUp() {
    giveUpSeat(held);
    takeSeat({ ...moved, hostToken: held.hostToken });
  }

  return message(
    'This device now has two seats',
    `It was already at the table as ${name}. If nobody plays that seat any more, give it up, so that the others do not wait for it.`,
    button('Give up the old seat', giveUp, { kind: 'primary' }),
    button('Keep both', () => takeSeat(moved)),
  );
}

/**
 * @param {string} code
 * @param {string} scanned The transfer code from a link, which is sent at once. If it is empty, the user types one.
 * @returns {Screen}
 */
export function moveScreen(code, scanned) {
  /** @type {Child} */
  let question = null;

  /** @param {Record<string, string>} fields */
  async function moveHere({ letters }) {
    const { host_token: hostToken, token, player } = await redeem(code, letters);
    if (hostToken) return becomeHost(code, hostToken);
    const [held, moved] = [playersSeatAt(code), { code, token, player }];
    if (!held || held.player === player) return takeSeat({ ...held, ...moved });
    saveSeat(moved);
    // The code is used up, so a reload must lead to the table.
    history.replaceState(history.state, '', joinPage(code));
    question = askAboutOldSeat(held, moved);
  }

  const moveForm = form(moveHere, {
    invalid: wordsFor('no_such_transfer'),
    player_present: 'That seat’s old device is online again. Move the seat from its menu.',
  });
  const field = textField('The eight letters', {
    name: 'letters',
    value: scanned,
    required: true,
    autocapitalize: 'characters',
    spellcheck: 'false',
    created: (input) => scanned && queueMicrotask(() => input.closest('form')?.querySelector('button')?.click()),
  });
  const draw = () =>
    question ||
    h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Move to this device'),
      h(
        'p',
        'For the letters, choose “Move to another device” or “Second device” in the old one’s menu, or ask the host.',
      ),
      moveForm('.panel.stack', field, h('button.primary', 'Move here')),
      h(
        'div.pair',
        button('To the table', () => navigate(joinPage(code), { replace: true })),
        toFrontPage(),
      ),
    );
  return { draw };
}
