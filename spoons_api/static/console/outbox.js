// Keeps the host's taps on the scoring console in the browser's storage, until the server has them or the host discards
// them. taps.js decides which command a tap needs. This file reads the table and sends the commands.
//
// A "reading" is the game as it was last read from the server. A tap is removed in the same write that stores a reading
// which includes it. So the reading plus the taps is always the whole game, whenever the page is closed and however
// many tabs share the storage.

import { ApiError } from '../connection.js';
import { latestLine, lineOf, linesOf, openRound, tallyOf } from './tally.js';
import { forecast, lineFor, nextStep, renumbered } from './taps.js';

/** @import { SpoonsView, TableEvent, View } from 'spoons-api-client' */
/** @import { Command, Forecast, Outcome, Reading, SpoonsScorecard, Tally, Tap } from './types.js' */

const PASSING_FAULTS = ['unreachable', 'store_unavailable', 'server_full', 'rate_limited', 'too_slow'];
const SHUT_OUT = ['bad_token', 'host_only', 'no_such_table'];
const RETRY_MS = 3000;
const READINGS_KEPT = 3;

/**
 * @typedef {object} Stored What is stored for one table.
 * @property {string} code
 * @property {Tap[]} taps
 * @property {Reading | null} reading
 * @property {number} version Counts the stored readings, so that a slow answer cannot replace a later one from another
 *   tab.
 *
 * @typedef {object} Surroundings
 * @property {<Answer>(method: string, path: string, body?: object, key?: string) => Promise<Answer>} request
 * @property {() => Stored[]} load
 * @property {(tables: Stored[]) => void} save
 * @property {() => void} changed
 */

/** @type {(view: View) => view is SpoonsView} */
const hasRealSpoons = (view) => view.game === 'spoons' && view.options.spoons === 'table';

/** Returns a fingerprint of a view's score, to tell when a new reading is needed. Passing cards does not change it. */
const scoreIn = (/** @type {View} */ { game_number: game, status, players, round }) =>
  JSON.stringify([game, status, players, round?.number, round?.result]);

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

export class Outbox {
  /** True if the latest attempt to send failed. */
  isStuck = false;
  #code;
  #surroundings;
  /** True if the table may have changed since the stored reading. */
  #isStale = true;
  /**
   * @type {string | null} The score fingerprint of the connection's latest view, if that view came after the latest
   *   reading began.
   */
  #streamed = null;
  #isSending = false;
  #retry = 0;
  /**
   * @type {{ stored: Stored, expected: Forecast | null } | null} Saves parsing the storage and forecasting at every
   *   redraw.
   */
  #cache = null;

  /**
   * @param {string} code The table's room code.
   * @param {Surroundings} surroundings
   */
  constructor(code, surroundings) {
    this.#code = code;
    this.#surroundings = surroundings;
  }

  /** The game as it will be when the taps are saved. Null until the table has been seen. */
  get expected() {
    return this.#cached().expected;
  }

  /** Every unsaved tap, including those that wait for the host's decision. */
  get taps() {
    return this.#cached().stored.taps;
  }

  /** @param {Tally} seen The game as the host was shown it. */
  deal(seen) {
    this.#add({ game: seen.game, round: openRound(seen), dealsAgain: latestLine(seen).abandoned });
  }

  /**
   * Gives a round its result, or replaces the result that the host saw.
   * @param {Tally} seen The game as the host was shown it.
   * @param {number} round
   * @param {Outcome} outcome
   */
  report(seen, round, outcome) {
    const name = seen.players.find(({ id }) => id === outcome.loser)?.name;
    this.#add({ game: seen.game, round, outcome, name, was: lineOf(seen.lines, round)?.outcome?.loser });
  }

  /**
   * Applies the first tap that waits for the host's decision, so that the taps after it can be sent.
   * @param {'instead' | 'asNewRound' | 'asItIs'} way
   */
  apply(way) {
    const { tally, listed } = this.#shown;
    const [shown] = listed;
    const was = way === 'instead' ? lineFor(this.#shown, shown)?.outcome?.loser : shown.was;
    this.#changeTaps((taps) => {
      const stored = taps.find(({ id }) => id === shown.id);
      if (!stored) return taps;
      // The tap gets a new id, since the id is its idempotency key and this is a new command.
      const decided = { ...stored, id: newId(), was, listed: false, refusal: undefined };
      const place = taps.indexOf(stored);
      const by = way === 'asNewRound' ? openRound(tally) - shown.round : 0;
      return [...taps.slice(0, place), ...renumbered([decided, ...taps.slice(place + 1)], decided, by)];
    });
  }

  /** @param {Tap[]} unwanted */
  letGo(unwanted) {
    this.#changeTaps((taps) => taps.filter((tap) => !unwanted.some(({ id }) => id === tap.id)));
  }

  /**
   * Starts a new reading if a view from the connection shows that the score has changed. The view itself is not used as
   * the reading, since it can be ahead of this device's commands or behind them.
   * @param {View} view
   * @param {TableEvent[]} events Empty for a snapshot, in which case anything may have changed.
   */
  see(view, events) {
    const { reading, taps } = this.#cached().stored;
    if (!hasRealSpoons(view) && taps.length === 0) {
      if (reading) this.#store({ reading: null });
      return;
    }
    const mayHideNews = events.length === 0 || events.some(({ type }) => type === 'result_corrected');
    if (!mayHideNews && reading && scoreIn(view) === scoreIn(reading.view)) return;
    if (hasRealSpoons(view)) this.#beginWith(view, events.length === 0);
    this.#isStale ||= mayHideNews;
    this.#streamed = scoreIn(view);
    this.send();
  }

  /** Reads the storage again, after another tab has written to it. */
  reload() {
    this.#cache = null;
    if (this.taps.length) this.send();
    this.#surroundings.changed();
  }

  /** Updates the reading, and sends the taps that can be sent. It retries by itself while the server is unreachable. */
  async send() {
    if (this.#isSending) return;
    clearTimeout(this.#retry);
    this.#isSending = true;
    try {
      while (await this.#step());
      this.isStuck = false;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.isStuck = this.#isStale = true;
      if (!SHUT_OUT.includes(error.code)) this.#retry = setTimeout(() => this.send(), RETRY_MS);
    } finally {
      this.#isSending = false;
      this.#cache = null;
      this.#surroundings.changed();
    }
  }

  /** Does the next piece of work, a reading or a command. Resolves with true if there may be more. */
  async #step() {
    const { reading, taps } = this.#load();
    const isOvertaken = reading && this.#streamed && this.#streamed !== scoreIn(reading.view);
    if (this.#isStale || isOvertaken || !reading) return this.#read();
    this.#streamed = null;
    if (taps.length === 0) return false;
    const step = nextStep(reading, taps);
    if ('taps' in step) this.#store({ taps: step.taps });
    else if ('obstacle' in step) return this.#list(taps[0]);
    else if (!step.command.outcome && reading.view.status === 'paused') return false;
    else await this.#carryOut(taps[0], step, reading);
    return true;
  }

  /**
   * @param {Tap} tap
   * @param {{ command: Command, isLast: boolean }} step
   * @param {Reading} reading
   */
  async #carryOut(tap, step, { tally }) {
    const { request } = this.#surroundings;
    const { round, outcome, was } = step.command;
    const number = tally.roundsBefore + round;
    const correction = was === undefined ? {} : { correct: true, was };
    /** @type {{ table: SpoonsView }} */
    let answer;
    const { version } = this.#load();
    try {
      answer = await (outcome
        ? request('PUT', `/rounds/${number}/result`, { ...outcome, ...correction }, `${tap.id}.${number}`)
        : request('POST', '/deal', { round: number }));
    } catch (error) {
      if (!(error instanceof ApiError) || [...PASSING_FAULTS, ...SHUT_OUT].includes(error.code)) throw error;
      return this.#noteRefusal(tap, step, error.code);
    }
    await this.#read({ view: answer.table, version }, step.isLast ? tap : undefined);
  }

  /**
   * Reads the table again after a refused command. Most refusals only mean that the table had changed meanwhile, so the
   * host is asked to decide only if the same command is still needed.
   * @param {Tap} tap
   * @param {object} step
   * @param {string} refusal
   */
  async #noteRefusal(tap, step, refusal) {
    await this.#read();
    const { reading, taps } = this.#load();
    if (!reading || taps[0]?.id !== tap.id || refusal === 'paused') return;
    if (JSON.stringify(nextStep(reading, taps)) === JSON.stringify(step)) this.#list(tap, refusal);
  }

  /**
   * @param {{ view: SpoonsView, version: number }} [answered] The view in a command's answer, and the stored version
   *   from before the command was sent.
   * @param {Tap} [saved] The tap that the command completed.
   * @returns {Promise<true>}
   */
  async #read(answered, saved) {
    const { request } = this.#surroundings;
    const { version } = answered ?? this.#load();
    // Only a fresh GET clears these flags, since a command's view may be older than the connection's latest.
    if (!answered) [this.#isStale, this.#streamed] = [false, null];
    /** @type {SpoonsView} */
    const view = answered?.view ?? (await request('GET', ''));
    /** @type {(game: number) => Promise<SpoonsScorecard>} */
    const cardOf = (game) => request('GET', `/scorecard?game=${game}`);
    const isScored = hasRealSpoons(view) && view.round;
    const tally = isScored ? tallyOf(view, await cardOf(view.game_number)) : tallyOf({ ...view, round: null });
    /** @type {Reading['earlier']} */
    const earlier = {};
    for (const { game } of this.#load().taps) {
      if (game < view.game_number) earlier[game] ??= linesOf(await cardOf(game));
    }
    const now = this.#load();
    if (now.version !== version) return this.#read(undefined, saved);
    this.isStuck = false;
    this.#store({ reading: { view, tally, earlier }, taps: now.taps.filter(({ id }) => id !== saved?.id) });
    return true;
  }

  /**
   * Stores a provisional reading made from the view alone, so that a new visit or a new game is shown at once.
   * @param {SpoonsView} view
   * @param {boolean} isSnapshot
   */
  #beginWith(view, isSnapshot) {
    const { reading, taps } = this.#load();
    const tally = tallyOf(view);
    const known = reading?.tally.game === tally.game ? reading.tally.lines : [];
    const isNewGame = known.length === 0 && tally.game >= (reading?.tally.game ?? 0);
    if (taps.length || !(isSnapshot || isNewGame)) return;
    tally.lines.unshift(...known.filter(({ round }) => round < (view.round?.in_game ?? 0)));
    this.#store({ reading: { view, tally, earlier: {} } });
    this.#isStale = true;
  }

  /**
   * @param {Tap} tap
   * @param {string} [refusal]
   */
  #list(tap, refusal) {
    const { taps } = this.#load();
    if (!tap.listed)
      this.#store({ taps: taps.map((one) => (one.id === tap.id ? { ...one, listed: true, refusal } : one)) });
    return false;
  }

  /** Adds a tap. It goes ahead of any that wait for a decision, since the host was shown the game without those. */
  #add(/** @type {Omit<Tap, 'id'>} */ said) {
    const { listed } = this.#shown;
    const tap = { id: newId(), ...said };
    this.#changeTaps((taps) => {
      const place = taps.findIndex(({ id }) => id === listed[0]?.id);
      return place < 0 ? [...taps, tap] : [...taps.slice(0, place), tap, ...taps.slice(place)];
    });
  }

  /** @param {(taps: Tap[]) => Tap[]} change */
  #changeTaps(change) {
    this.#store({ taps: change(this.#load().taps) });
    this.send();
  }

  /** The forecast that is on screen. It is never null here, since the host can tap only while a game is shown. */
  get #shown() {
    return /** @type {Forecast} */ (this.expected);
  }

  #cached() {
    if (!this.#cache) {
      const stored = this.#load();
      this.#cache = { stored, expected: stored.reading && forecast(stored.reading, stored.taps) };
    }
    return this.#cache;
  }

  /** @returns {Stored} */
  #load() {
    const stored = this.#surroundings.load().find(({ code }) => code === this.#code);
    return stored ?? { code: this.#code, taps: [], reading: null, version: 0 };
  }

  /** @param {{ taps?: Tap[], reading?: Reading | null }} changes */
  #store(changes) {
    const { load, save, changed } = this.#surroundings;
    const stored = this.#load();
    const others = load().filter(({ code }) => code !== this.#code);
    const latestFirst = [{ ...stored, ...changes, version: stored.version + Number('reading' in changes) }, ...others];
    save(latestFirst.filter(({ taps }, place) => taps.length || place < READINGS_KEPT));
    this.#cache = null;
    changed();
  }
}
