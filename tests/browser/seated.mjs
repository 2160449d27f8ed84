// A dealt table and a connected player, for the tests of the connection module.

import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';
import { connect, request } from '../../spoons_api/static/connection.js';

export const server = process.env.SPOONS_URL;

/** Three players. p1 deals and holds four nines, and the king of diamonds tops the stock. */
export async function dealtTable() {
  const sandbox = { seed: 1, clock: 'manual', deals: [{ hands: { p1: ['9H', '9S', '9C', '9D'] }, stock: ['KD'] }] };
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

/** Connects for the length of test `t`, and notes all that passes. */
export async function seat(t, table, who) {
  const changes = new EventEmitter();
  const player = { view: null, events: [], statuses: [], sockets: [], sent: [] };

  class Tapped extends WebSocket {
    constructor(url) {
      super(url);
      player.sockets.push(this);
    }

    send(text) {
      player.sent.push(JSON.parse(text));
      super.send(text);
    }
  }

  const { move, close } = connect({
    server,
    table: table.id,
    token: table.tokens[who],
    WebSocket: Tapped,
    onUpdate(view, events) {
      player.view = view;
      player.events.push(...events);
      changes.emit('change');
    },
    onStatus(status) {
      player.statuses.push(status);
      changes.emit('change');
    },
  });
  t.after(close);

  async function until(condition) {
    while (!condition()) await once(changes, 'change');
  }

  await until(() => player.view);
  return Object.assign(player, { move, until });
}
