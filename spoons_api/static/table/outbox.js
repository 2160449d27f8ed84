// Taps that must not vanish. They are sent in order, and one that cannot reach the server waits to be sent again.

import { codeOf, refusalText } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';

const WORTH_ANOTHER_TRY = ['unreachable', 'store_unavailable', 'server_full', 'rate_limited'];

/**
 * @typedef {object} Command It has to be harmless to repeat.
 * @property {string} method
 * @property {string} path
 * @property {Record<string, unknown>} body
 * @property {import('../ui/refusals.js').Wording} [wording]
 */

export class Outbox {
  /** @type {Command[]} */
  waiting = [];
  /** @type {'empty' | 'saving' | 'saved' | 'stuck' | 'refused'} */
  state = 'empty';
  /** @type {string | null} Why the latest was refused. */
  refusal = null;
  #request;

  /** @param {(method: string, path: string, body: object) => Promise<unknown>} request */
  constructor(request) {
    this.#request = request;
  }

  /** @param {Command} command */
  add(command) {
    this.waiting.push(command);
    this.send();
    redraw();
  }

  /** The host has read the refusal. */
  dismiss() {
    this.state = 'empty';
    redraw();
  }

  async send() {
    if (this.state === 'saving' || this.waiting.length === 0) return;
    this.state = 'saving';
    redraw();
    try {
      while (this.waiting.length) {
        const [{ method, path, body }] = this.waiting;
        await this.#request(method, path, body);
        this.waiting.shift();
      }
      this.state = 'saved';
    } catch (error) {
      this.state = WORTH_ANOTHER_TRY.includes(codeOf(error) ?? '') ? 'stuck' : 'refused';
      this.refusal = refusalText(error, this.waiting[0].wording) ?? 'The game had moved on.';
      // Those behind it counted on it.
      if (this.state === 'refused') this.waiting = [];
    }
    redraw();
  }
}
