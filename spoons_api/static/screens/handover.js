// Takes a seat that an app's own back end has got for its user, and has handed over as `/join/CODE#token=…`.

import { tableUrl } from '../addresses.js';
import { request } from '../connection.js';
import { playersSeatAt } from '../storage.js';
import { takeSeat } from '../table/entry.js';
import { codeOf, refusalText } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';
import { message } from './message.js';

/** @import { You } from 'spoons-api-client' */
/** @import { Screen } from '../types.js' */

const STALE = 'This link no longer works. Go back to the app that sent you here, and ask for your seat again.';

/**
 * Returns the screen that takes the seat. It tests the token first, so an old link cannot replace a seat that works.
 * @param {string} code
 * @param {string} token
 * @returns {Screen}
 */
export function handoverScreen(code, token) {
  /** @type {string | null} */
  let trouble = null;
  let hasLeft = false;

  async function enter() {
    try {
      /** @type {You} */
      const { player } = await request('GET', `${tableUrl(code)}/hand`, { token });
      const held = playersSeatAt(code);
      if (!player) trouble = STALE;
      else if (!hasLeft) return takeSeat({ ...(held?.player === player && held), code, token, player });
    } catch (error) {
      trouble = ['bad_token', 'no_such_table'].includes(codeOf(error) ?? '') ? STALE : refusalText(error);
    }
    redraw();
  }

  enter();
  return {
    draw: () =>
      trouble ? message('Your seat could not be opened', trouble) : message('Taking your seat', 'One moment…'),
    leave: () => (hasLeft = true),
  };
}
