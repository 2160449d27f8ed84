// This device at one table: the latest view, and the ways to act on it.

import { connect, request } from '../connection.js';
import { notify } from '../ui/shell.js';
import { problemText } from '../ui/words.js';

// Refusals that only mean that the game moved on first. The next view says all there is to say.
const OVERTAKEN = [
  ...['closed', 'wrong_round', 'round_over', 'not_playing', 'passing_stopped', 'peek_not_ready'],
  ...['hand_full', 'nothing_to_draw', 'draw_first', 'card_not_held', 'does_not_fit', 'slot_empty', 'slot_taken'],
];

export class Table {
  view = null;
  offline = false;
  endedBy = null;
  #hostCan = [];
  #connections = [];
  #underWay = new Set();

  /** `changed` is called with the new events, perhaps none, whenever there is something to draw. */
  constructor(seat, changed) {
    this.seat = seat;
    this.path = `/v1/tables/${seat.code}`;
    const listen = (token, handlers) =>
      this.#connections.push(connect({ server: location.origin, table: seat.code, token, ...handlers }));
    listen(seat.token ?? seat.hostToken, {
      onUpdate: (view, events) => {
        this.view = view;
        if (view.you?.host) this.#hostCan = view.you.host_can;
        changed(events);
      },
      onStatus: (status, error) => {
        if (error?.code === 'closed') return;
        this.offline = status === 'offline';
        this.endedBy = error ?? null;
        changed([]);
      },
    });
    if (!seat.token || !seat.hostToken) return;
    // A host who also plays needs both views: only the host's has `host_can`.
    listen(seat.hostToken, {
      onUpdate: ({ you }) => {
        if (String(you.host_can) === String(this.#hostCan)) return;
        this.#hostCan = you.host_can;
        changed([]);
      },
    });
  }

  get isHost() {
    return Boolean(this.seat.hostToken);
  }

  get me() {
    return this.view.players.find((player) => player.id === this.view.you?.player);
  }

  /** Whether this device's player has a part in a round that is being played. */
  get inPlay() {
    const round = this.view?.round;
    return Boolean(round && !round.result && round.seats[this.view.you?.player]);
  }

  can(move) {
    return this.view.you?.can.includes(move) ?? false;
  }

  hostCan(command) {
    return this.#hostCan.includes(command);
  }

  /** Offline, the view is stale, so a move made on it is dropped rather than played late. */
  move(type, fields) {
    if (this.offline) return Promise.resolve(null);
    return this.#once(`${type} ${fields?.slot ?? ''}`, () => this.#connections[0].move(type, fields), OVERTAKEN);
  }

  /** An HTTP call with this device's strongest token. */
  call(method, path, body) {
    const token = this.seat.hostToken ?? this.seat.token;
    const send = async () => (await request(method, this.path + path, { token, body })) ?? {};
    return this.#once(`${method} ${path}`, send, []);
  }

  /** Ignores a second tap while the first is under way. Resolves with null unless the server accepted. */
  async #once(name, send, unremarkable) {
    if (this.#underWay.has(name)) return null;
    this.#underWay.add(name);
    try {
      return await send();
    } catch (error) {
      if (!unremarkable.includes(error.code)) notify(problemText(error));
      return null;
    } finally {
      this.#underWay.delete(name);
    }
  }

  close() {
    for (const connection of this.#connections) connection.close();
  }
}
