// This device at one table: the latest view, and the ways to act on it.

import { ROOT, tableUrl } from '../addresses.js';
import { gameNamed, modeOf } from '../catalog.js';
import { connect, request } from '../connection.js';
import { refusalText } from '../ui/refusals.js';
import { notify } from '../ui/shell.js';
import { outboxStorage } from './offline.js';
import { Outbox } from './outbox.js';
import { Records } from './records.js';

/** @import { Move, Presence, TableEvent, View } from 'spoons-api-client' */
/** @import { Connection } from '../connection.js' */
/** @import { Seat } from '../types.js' */
/** @import { Wording } from '../ui/refusals.js' */

/** @template {View} [V=View] */
export class Table {
  offline = false;
  /** This device is giving up its place, so the end of its connection is no news. */
  leaving = false;
  /** @type {{ code: string, token?: string } | null} Why a connection ended for good, and whose it was. */
  ended = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {number | null} When this device saw the host go offline, by `performance.now()`. */
  hostGoneAt = null;
  #viewCameAt = 0;
  /** @type {V | null} */
  #view = null;
  /** @type {string[]} */
  #hostCan = [];
  /** @type {Connection<Move>[]} The first one has the view, and makes the moves. */
  #connections = [];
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
    this.records = new Records(this.url);
    this.outbox = new Outbox(seat.code, {
      ...outboxStorage,
      request: (method, path, body, key) => request(method, this.url + path, { token: seat.hostToken, body, key }),
      changed: () => this.#changed([]),
    });
    this.#changed = changed;
    this.#connect(seat.token ?? seat.hostToken, (view, events) => {
      if (this.isHost) this.outbox.see(view, events);
      this.#update(view, events);
    });
    // A host who also plays needs both views: only the host's has `host_can`.
    if (seat.token && seat.hostToken) this.#connect(seat.hostToken, (view) => this.#noteHostCan(view) && changed([]));
  }

  /**
   * @param {string | undefined} token
   * @param {(view: V, events: TableEvent[]) => void} onUpdate
   */
  #connect(token, onUpdate) {
    const hasTheView = this.#connections.length === 0;
    /** @type {Connection<Move>} */
    const connection = connect({
      server: ROOT,
      table: this.seat.code,
      token,
      views: 'changes',
      onUpdate,
      onPresence: hasTheView ? (/** @type {Presence} */ presence) => this.#notePresence(presence) : undefined,
      onUnanswered: () => this.#changed([]),
      onStatus: (status, error) => {
        if (error?.code === 'closed') return;
        if (error) this.ended ??= { code: error.code, token };
        if (hasTheView) this.offline = status === 'offline';
        if (status === 'online' && this.outbox.isStuck) this.outbox.send();
        if (status === 'offline' && !this.found) this.#showStoredView();
        this.#changed([]);
      },
    });
    this.#connections.push(connection);
  }

  /**
   * @param {V} view
   * @param {TableEvent[]} events
   */
  #update(view, events) {
    this.#view = view;
    this.#viewCameAt = performance.now();
    this.#noteHostCan(view);
    this.records.follow(events);
    this.#changed(events);
    for (const listener of [...this.#listeners]) events.forEach(listener);
  }

  /** A console that is opened with the network down goes on from where it was. */
  #showStoredView() {
    const stored = this.isHost && this.outbox.expected?.view;
    if (stored) this.#update(/** @type {V} */ (stored), []);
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

  /** Says whether it has changed. */
  #noteHostCan(/** @type {V} */ { you }) {
    if (!you?.host_can || String(you.host_can) === String(this.#hostCan)) return false;
    this.#hostCan = you.host_can;
    return true;
  }

  get found() {
    return this.#view !== null;
  }

  /** Nothing that reads it is drawn before the table is `found`. */
  get view() {
    return /** @type {V} */ (this.#view);
  }

  /** On the table's clock. */
  get now() {
    return this.view.now + performance.now() - this.#viewCameAt;
  }

  get game() {
    return gameNamed(this.view.game);
  }

  get mode() {
    return modeOf(this.view);
  }

  get isHost() {
    return Boolean(this.seat.hostToken);
  }

  /** This device is a host of a game that the host scores by hand. */
  get keepsScore() {
    return this.found && this.isHost && Boolean(this.mode.refereed);
  }

  get me() {
    return this.view.players.find((player) => player.id === this.view.you?.player);
  }

  /** Whether this device's player has a part in a round that is being played. */
  get inPlay() {
    const { round, you } = this.view;
    return Boolean(round && !round.result && you?.player && you.player in round.seats);
  }

  /** The moves that the server has yet to answer. A board shows them as made. */
  get unanswered() {
    return this.#connections[0].unanswered;
  }

  /** Whether an `attempt` is waiting for its answer. */
  get isBusy() {
    return this.#underWay.size > 0;
  }

  can(/** @type {Move['type']} */ move) {
    return this.view.you?.can.includes(move) ?? false;
  }

  hostCan(/** @type {string} */ command) {
    return this.#hostCan.includes(command);
  }

  /**
   * Offline, the view is stale, so a move made on it is dropped rather than played late.
   * @param {Move} move
   */
  move({ type, ...fields }) {
    if (this.offline) return;
    const send = () => this.#connections[0].move(type, fields);
    this.attempt([type, fields], send, { not_playing: null });
  }

  /**
   * An HTTP call with this device's strongest token. It throws a refusal.
   * @template [Answer=unknown]
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<Answer>}
   */
  request(method, path, body, token = this.seat.hostToken ?? this.seat.token) {
    return request(method, this.url + path, { token, body });
  }

  /**
   * The same, as an `attempt`.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Wording} [wording]
   */
  call(method, path, body, wording) {
    return this.attempt([method, path, body], () => this.request(method, path, body), wording);
  }

  /**
   * For what only a player may do, even one who is also the host.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  callAsPlayer(method, path, body) {
    return this.attempt([method, path, body], () => this.request(method, path, body, this.seat.token));
  }

  /** @param {string} text */
  say(text) {
    this.attempt('say', () => this.#connections[0].say(text));
  }

  /**
   * Shows a refusal, and says whether there was none. On a slow connection people tap again, which changes nothing
   * while the first is under way.
   * @param {unknown} what Tells this attempt from others.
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
    for (const connection of this.#connections) connection.close();
  }
}
