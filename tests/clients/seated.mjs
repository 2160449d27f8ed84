// A dealt table and a connected player, for the tests of the connection module.

import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';
import { connect, request } from '../../spoons_api/static/connection.js';

export const server = process.env.SPOONS_URL;

/** Each way of reaching a table, with the `blocked` that brings it about. */
export const TRANSPORTS = [['socket'], ['polling', 'refused']];

/** Three players. p1 deals and holds four nines, and the king of diamonds tops the stock. */
export async function dealtTable(clock = 'manual') {
  const sandbox = { seed: 1, clock, deals: [{ hands: { p1: ['9H', '9S', '9C', '9D'] }, stock: ['KD'] }] };
  const {
    table: { id },
    host_token: host,
  } = await request('POST', `${server}/v1/tables`, { body: { sandbox } });
  const tokens = { host };
  const post = (who, path, body) => request('POST', `${server}/v1/tables/${id}/${path}`, { token: tokens[who], body });
  for (const player of ['p1', 'p2', 'p3']) tokens[player] = (await post(null, 'players', { name: player })).token;
  await post('host', 'start');
  return { id, tokens, post };
}

/**
 * Connects for the length of test `t`, and notes all that passes. While `player.blocked` is `refused` its sockets fail
 * their handshake, and while it is `swallowed` they open and carry nothing.
 */
export async function seat(t, table, who, { blocked, presence, ...options } = {}) {
  const changes = new EventEmitter();
  const player = {
    view: null,
    events: [],
    statuses: [],
    troubles: [],
    transports: [],
    presences: [],
    sockets: [],
    sent: [],
    blocked,
  };
  const noting = (list) => (news) => {
    list.push(news);
    changes.emit('change');
  };

  class Tapped extends WebSocket {
    constructor(url) {
      super(player.blocked === 'refused' ? url.replace('/stream', '/blocked') : url);
      noting(player.sockets)(this);
    }

    send(text) {
      noting(player.sent)(JSON.parse(text));
      if (!player.blocked) super.send(text);
    }
  }

  const connection = connect({
    server,
    table: table.id,
    token: table.tokens[who],
    WebSocket: Tapped,
    onUpdate(view, events) {
      player.view = view;
      player.events.push(...events);
      changes.emit('change');
    },
    onStatus: noting(player.statuses),
    onTrouble: noting(player.troubles),
    onTransport: noting(player.transports),
    onPresence: presence && noting(player.presences),
    ...options,
  });
  t.after(connection.close);

  async function until(condition) {
    while (!condition()) await once(changes, 'change');
  }

  await until(() => player.view);
  return Object.assign(player, { connection, move: connection.move, until });
}

export const types = (events) => events.map(({ type }) => type);

export function assertEachEventOnce({ events, view }, after) {
  assert.deepEqual(
    events.map(({ seq }) => seq),
    Array.from({ length: view.seq - after }, (_, place) => after + 1 + place),
  );
}
