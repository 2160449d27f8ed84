// Taps that must not vanish. They are sent in order, and one that cannot reach the server waits to be sent again,
// in the browser's storage if the page is closed.

import { read, write } from '../storage.js';
import { codeOf, refusalText } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';

const WORTH_ANOTHER_TRY = ['unreachable', 'store_unavailable', 'server_full', 'rate_limited'];
const RETRY_MS = 5000;
const SAVED_KEPT = 4;

/**
 * @typedef {object} Command It has to be harmless to repeat.
 * @property {string} method
 * @property {string} path
 * @property {Record<string, unknown>} body
 * @property {import('../ui/refusals.js').Wording} [wording]
 */

/** By room code. */
const unsent = () => read('unsent', /** @type {Record<string, Command[] | undefined>} */ ({}));
/** @type {Map<string, Outbox>} */
const inCharge = new Map();

export class Outbox {
  /** @type {Command[]} */
  waiting;
  /** @type {Command[]} The latest that the server took. Its answer can come well before the view that shows them. */
  saved = [];
  /** @type {'settled' | 'saving' | 'stuck' | 'refused'} */
  state;
  /** @type {string | null} Why the latest was refused. */
  refusal = null;
  #request;
  #code;
  #retry = 0;

  /**
   * @param {(method: string, path: string, body: object) => Promise<unknown>} request
   * @param {string} [code] The table's, if this device is its host.
   */
  constructor(request, code = '') {
    this.#request = request;
    this.#code = code;
    inCharge.set(code, this);
    this.waiting = unsent()[code] ?? [];
    this.state = this.waiting.length ? 'stuck' : 'settled';
  }

  /** @param {Command} command */
  add(command) {
    this.#keep([...this.waiting, command]);
    this.send();
    redraw();
  }

  /** The host has read the refusal. */
  dismiss() {
    this.state = 'settled';
    redraw();
  }

  async send() {
    if (this.state === 'saving' || this.waiting.length === 0 || this.#isReplaced) return;
    clearTimeout(this.#retry);
    this.state = 'saving';
    redraw();
    try {
      while (this.waiting.length) {
        const [next] = this.waiting;
        await this.#request(next.method, next.path, next.body);
        if (this.#isReplaced) return;
        this.saved = [...this.saved, next].slice(-SAVED_KEPT);
        this.#keep(this.waiting.slice(1));
      }
      this.state = 'settled';
    } catch (error) {
      if (!this.#isReplaced) this.#fail(error);
    }
    redraw();
  }

  /** It goes on sending when the host leaves the table's screen, until a new visit takes over what is waiting. */
  get #isReplaced() {
    return inCharge.get(this.#code) !== this;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (WORTH_ANOTHER_TRY.includes(codeOf(error) ?? '')) {
      this.state = 'stuck';
      this.#retry = window.setTimeout(() => this.send(), RETRY_MS);
      return;
    }
    const [refused, ...behind] = this.waiting;
    const why = refusalText(error, refused.wording) ?? 'The game had moved on.';
    this.state = 'refused';
    // Those behind it counted on it.
    this.refusal = behind.length ? `${why} What you tapped after it is not saved either.` : why;
    this.#keep([]);
  }

  /** @param {Command[]} waiting */
  #keep(waiting) {
    this.waiting = waiting;
    write('unsent', { ...unsent(), [this.#code]: waiting.length ? waiting : undefined });
  }
}
