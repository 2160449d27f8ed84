// A table's scorecards and standings. Each is fetched when it is first drawn, and again once the score has changed.

import { refusalText } from '../ui/refusals.js';
import { notify, redraw } from '../ui/shell.js';

/** @import { Scorecard, Standings, TableEvent } from 'spoons-api-client' */

/** @type {TableEvent['type'][]} */
const SCORING = [
  'round_ended',
  'result_corrected',
  'score_set',
  'player_joined',
  'player_left',
  'player_renamed',
  'player_returned',
  'player_out',
  'game_started',
  'game_over',
  'game_reopened',
  'winner_changed',
  'rematch',
];
const STANDINGS = '/standings';

export class Records {
  /** @type {Map<string, unknown>} The answers, by path. An outdated one is shown until a new one has been fetched. */
  #answers = new Map();
  #upToDate = new Set();
  #loading = new Set();
  #fetch;

  /** @param {(path: string) => Promise<unknown>} fetch Reads a path of the table. */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  scorecard(/** @type {number} */ game) {
    return /** @type {Scorecard | undefined} */ (this.#read(`/scorecard?game=${game}`));
  }

  standings() {
    return /** @type {Standings | undefined} */ (this.#read(STANDINGS));
  }

  /** @param {TableEvent[]} events Empty for a snapshot, in which case anything may have changed. */
  follow(events) {
    const scoring = events.filter(({ type }) => SCORING.includes(type));
    if (events.length && scoring.length === 0) return;
    // A round's end does not refetch the standings, which cover every game and change only when one ends.
    const keepsStandings =
      this.#upToDate.has(STANDINGS) && events.length && scoring.every(({ type }) => type === 'round_ended');
    this.outdate();
    if (keepsStandings) this.#upToDate.add(STANDINGS);
  }

  outdate() {
    this.#upToDate.clear();
  }

  #read(/** @type {string} */ path) {
    if (!this.#upToDate.has(path) && !this.#loading.has(path)) this.#load(path);
    return this.#answers.get(path);
  }

  async #load(/** @type {string} */ path) {
    this.#upToDate.add(path);
    this.#loading.add(path);
    try {
      this.#answers.set(path, await this.#fetch(path));
    } catch (error) {
      notify(refusalText(error));
    }
    this.#loading.delete(path);
    redraw();
  }
}
