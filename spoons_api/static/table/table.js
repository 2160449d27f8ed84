// The `Table` class: this device's connection to one table, its latest view, and the calls that act on it.

import { ROOT, tableUrl } from '../addresses.js';
import { gameNamed, modeOf } from '../catalog.js';
import { connect, request } from '../connection.js';
import { outboxStorage } from '../console/offline.js';
import { Outbox } from '../console/outbox.js';
import { forgetSeat, savedSeats, saveSeat } from '../storage.js';
import { codeOf, refusalText } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { Records } from './records.js';

/** @import { Move, Presence, TableEvent, View } from 'spoons-api-client' */
/** @import { Connection } from '../connection.js' */
/** @import { Seat } from '../types.js' */
/** @import { Wording } from '../ui/refusals.js' */

/** @template {View} [V=View] */
export class Table {
  offline = false;
  /** @type {string | undefined} The error code that says why the connection is offline. */
  trouble;
  /** True while this device leaves on purpose, so that the end of its connection shows no message. */
  leaving = false;
  /** @type {string | null} The error code with which the connection ended for good. */
  ended = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {number | null} When this device saw the host go offline, by `performance.now()`. */
  hostGoneAt = null;
  #viewCameAt = 0;
  /** @type {V | null} */
  #view = null;
  /** @type {Connection<Move>} */
  #connection;
  #isPromoting = false;
  #underWay = new Set();
  /** @type {Set<(event: TableEvent) => void>} */
  #listeners = new Set();
  #changed;

  /**
   * @param {Seat} seat
   * @param {(events: TableEvent[]) => void} changed Called whenever there is something to draw, with any new events.
   */
  constructor(seat, changed) {
    this.seat = seat;
    this.url = tableUrl(seat.code);
    this.records = new Records((path) => this.request('GET', path));
    this.outbox = new Outbox(seat.code, {
      ...outboxStorage,
      request: (method, path, body, key) => request(method, this.url + path, { token: this.token, body, key }),
      changed: () => this.#changed([]),
    });
    this.#changed = changed;
    this.#connection = connect({
      server: ROOT,
      table: seat.code,
      token: seat.token ?? seat.hostToken,
      onUpdate: (/** @type {V} */ view, /** @type {TableEvent[]} */ events) => this.#receive(view, events),
      onPresence: (/** @type {Presence} */ presence) => this.#notePresence(presence),
      onUnanswered: () => this.#changed([]),
      onTrouble: (error) => {
        this.trouble = error?.code;
        if (error && this.offline) this.#changed([]);
      },
      onStatus: (status, error) => {
        if (error?.code === 'closed') return;
        if (error) this.ended = error.code;
        this.offline = status === 'offline';
        if (status === 'online' && this.outbox.isStuck) this.outbox.send();
        if (status === 'offline' && !this.found) this.#showStoredView();
        this.#changed([]);
      },
    });
    if (document.readyState !== 'complete') this.#readAhead();
  }

  /** Reads the view over HTTP while the page loads. That takes one round trip, and a new socket takes three. */
  async #readAhead() {
    const { token, hostToken } = this.seat;
    /** @type {Promise<V>} */
    const reading = this.request('GET', '', undefined, token ?? hostToken);
    const view = await reading.catch(() => null); // The socket will report whatever is wrong.
    if (view && !this.found && !this.ended) this.#receive(view, []);
  }

  /**
   * @param {V} view
   * @param {TableEvent[]} events
   */
  #receive(view, events) {
    if (this.isOpener || view.you?.host) this.outbox.see(view, events);
    this.#update(view, events);
  }

  /**
   * @param {V} view
   * @param {TableEvent[]} events
   */
  #update(view, events) {
    this.#view = view;
    this.#viewCameAt = performance.now();
    this.#promoteOwnSeat();
    this.records.follow(events);
    this.#changed(events);
    for (const listener of [...this.#listeners]) events.forEach(listener);
  }

  /** Shows the view that the host's console stored, so that a console which is opened offline still works. */
  #showStoredView() {
    const stored = this.outbox.expected?.view;
    const isOwn = this.isOpener || (this.seat.player && this.seat.player === stored?.you?.player);
    if (stored && isOwn) this.#update(/** @type {V} */ (stored), []);
  }

  /**
   * Calls `listener` with each event from now on. Returns the function that stops it.
   * @param {(event: TableEvent) => void} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @param {Presence} presence */
  #notePresence(presence) {
    this.presence = presence;
    this.hostGoneAt = presence.host.online ? null : (this.hostGoneAt ?? performance.now());
    this.#changed([]);
  }

  /**
   * Makes the opener's own player a host, so that one token and one socket serve both roles.
   *
   * Replacing the host token clears `host` for every player, and this request is then refused. That is how the device
   * learns that its host token no longer works.
   */
  async #promoteOwnSeat() {
    const { seat, me } = this;
    if (!seat.hostToken || !me || me.host || this.leaving || this.#isPromoting) return;
    this.#isPromoting = true;
    try {
      await this.request('PATCH', `/players/${me.id}`, { host: true }, seat.hostToken);
    } catch (error) {
      if (codeOf(error) === 'bad_token') {
        forgetSeat(seat);
        // If another tab of this browser replaced the token, it has saved the new one.
        seat.hostToken = savedSeats().find(({ token }) => token === seat.token)?.hostToken;
        saveSeat(seat);
        this.#changed([]);
      }
    }
    this.#isPromoting = false;
  }

  get found() {
    return this.#view !== null;
  }

  /** The latest view. Read it only once `found` is true. */
  get view() {
    return /** @type {V} */ (this.#view);
  }

  /** The current time on the table's clock. */
  get now() {
    return this.view.now + performance.now() - this.#viewCameAt;
  }

  get game() {
    return gameNamed(this.view.game);
  }

  get mode() {
    return modeOf(this.view);
  }

  /** Whether this device has the host token that the table was opened with. */
  get isOpener() {
    return Boolean(this.seat.hostToken);
  }

  get isHost() {
    return this.isOpener || Boolean(this.#view?.you?.host);
  }

  /**
   * The token for this device's calls: the player's if that player is a host, else any host token, else the player's.
   */
  get token() {
    const { token, hostToken } = this.seat;
    return token && this.#view?.you?.host ? token : (hostToken ?? token);
  }

  /** Whether this device is a host of a game that the host scores by hand. */
  get keepsScore() {
    return this.found && this.isHost && Boolean(this.mode.refereed);
  }

  get me() {
    return this.view.players.find((player) => player.id === this.view.you?.player);
  }

  /** Whether this device's player has a part in a round that is being played. */
  get inPlay() {
    const { round, you } = this.view;
    return Boolean(round && !round.result && you?.player && you.player in round.seats && !you.blind);
  }

  /** The moves that the server has yet to answer. A board shows them as made. */
  get unanswered() {
    return this.#connection.unanswered;
  }

  /** Whether an `attempt` is waiting for its answer. */
  get isBusy() {
    return this.#underWay.size > 0;
  }

  can(/** @type {Move['type']} */ move) {
    return this.view.you?.can.includes(move) ?? false;
  }

  hostCan(/** @type {string} */ command) {
    return this.view.you?.host_can?.includes(command) ?? false;
  }

  /**
   * Makes a move. While offline the move is dropped, since it was chosen from a stale view.
   * @param {Move} move
   */
  move({ type, ...fields }) {
    if (this.offline) return;
    const send = () => this.#connection.move(type, fields);
    this.attempt([type, fields], send, { not_playing: null });
  }

  /**
   * Calls a path of the table with this device's token. It rejects if the server refuses.
   * @template [Answer=unknown]
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<Answer>}
   */
  request(method, path, body, token = this.token) {
    return request(method, this.url + path, { token, body });
  }

  /**
   * Calls a path of the table, and shows any refusal. Resolves with whether the call succeeded.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Wording} [wording]
   */
  call(method, path, body, wording) {
    return this.attempt([method, path, body], () => this.request(method, path, body), wording);
  }

  /** @param {string} text */
  say(text) {
    this.attempt('say', () => this.#connection.say(text));
  }

  /**
   * Calls `send`, shows any refusal, and resolves with whether it succeeded. A repeat is ignored while the first is
   * under way, since people tap again on a slow connection.
   * @param {unknown} what Identifies the attempt. Two with the same JSON are repeats.
   * @param {() => Promise<unknown>} send
   * @param {Wording} [wording]
   */
  async attempt(what, send, wording) {
    const name = JSON.stringify(what);
    if (this.#underWay.has(name)) return false;
    this.#underWay.add(name);
    try {
      await send();
      return true;
    } catch (error) {
      const text = refusalText(error, wording);
      if (text) notify(text);
      return false;
    } finally {
      this.#underWay.delete(name);
      this.#changed([]);
    }
  }

  close() {
    this.#changed = () => {};
    this.#connection.close();
  }
}
