// The connection module against the real server at SPOONS_URL. Faults are made on the client's side of the socket.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ApiError, connect, request } from '../../spoons_api/static/connection.js';
import { dealtTable, seat, server, TRANSPORTS, types } from './seated.mjs';

test('resumes after a drop with every event once, in order', async (t) => {
  const table = await dealtTable();
  const wren = await seat(t, table, 'p2');
  const first = wren.view.seq;
  wren.sockets[0].terminate();
  await wren.until(() => wren.statuses.includes('offline'));
  await table.post('p1', 'draw');
  await table.post('p1', 'pass', { card: 'KD' });
  await wren.until(() => wren.view.you.hand.includes('KD'));

  assert.deepEqual(wren.statuses, ['online', 'offline', 'online']);
  assert.deepEqual(
    wren.troubles.map((trouble) => trouble?.code),
    ['unreachable', undefined],
  );
  assert.deepEqual(
    wren.events.map(({ type }) => type),
    ['card_drawn', 'card_passed', 'card_drawn'],
  );
  assert.deepEqual(
    wren.events.map(({ seq }) => seq),
    [first + 1, first + 2, first + 3],
  );
});

test('a move whose reply is lost is sent again under its key, and counts once', async (t) => {
  const table = await dealtTable();
  const ash = await seat(t, table, 'p1');
  const [socket] = ash.sockets;
  socket.onmessage = () => socket.terminate();

  assert.equal(await ash.move('draw'), 'ok');
  const draws = ash.sent.filter(({ type }) => type === 'draw');
  assert.equal(draws.length, 2);
  assert.equal(draws[0].key, draws[1].key);
  assert.equal(ash.events.filter(({ type }) => type === 'card_drawn').length, 1);
});

test('a press names its round, and in a race says how long it took', async (t) => {
  const table = await dealtTable();
  const [ash, wren] = [await seat(t, table, 'p1'), await seat(t, table, 'p2')];
  let now = 5000;
  t.mock.method(performance, 'now', () => now);
  assert.equal(await ash.move('grab'), 'taken');
  await wren.until(() => wren.view.round.phase === 'scramble');
  now += 200;
  await table.post('p1', 'draw'); // A later update must not restart the measure.
  await wren.until(() => wren.events.some(({ type }) => type === 'card_drawn'));
  now += 120;
  await table.post('host', 'clock', { advance_ms: 400 });
  assert.equal(await wren.move('grab'), 'queued');
  const { table: view } = await table.post('host', 'clock', { advance_ms: 250 });

  assert.equal(ash.sent.at(-1).round, 1);
  assert.equal(ash.sent.at(-1).reaction_ms, undefined);
  assert.deepEqual(view.round.result.grabs[1], { player: 'p2', ms: 320, spoon: true, credit_ms: 150 });
});

test('a refusal rejects with its code and leaves the connection open', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1');
  await assert.rejects(
    ash.move('pass', { card: '9H' }),
    (error) => error instanceof ApiError && error.code === 'draw_first',
  );
  assert.equal(await ash.move('draw'), 'ok');
});

for (const [transport, blocked] of TRANSPORTS) {
  test(`by ${transport}, a move is unanswered from its call until the view has it, or it is refused`, async (t) => {
    const told = [];
    const onUnanswered = (moves) => told.push([types(moves), ash.view.you.hand.length]);
    const ash = await seat(t, await dealtTable(), 'p1', { blocked, onUnanswered });
    const moves = [ash.move('draw'), ash.move('pass', { card: '2S' })];
    assert.deepEqual(ash.connection.unanswered, [{ type: 'draw' }, { type: 'pass', card: '2S' }]);

    const [drawn, passed] = await Promise.allSettled(moves);
    assert.deepEqual([drawn.value, passed.reason.code], ['ok', 'card_not_held']);
    assert.deepEqual(told.slice(0, 2), [
      [['draw'], 4],
      [['draw', 'pass'], 4],
    ]);
    assert.deepEqual(told.slice(3), [[[], 5]]);
    assert.deepEqual(ash.transports, [transport]);
  });
}

test('closing rejects the unanswered moves, and lists none', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1');
  const moved = ash.move('draw');
  ash.connection.close();
  await assert.rejects(moved, { code: 'closed' });
  assert.deepEqual(ash.connection.unanswered, []);
});

test('a hello asks for changes, and for nothing else that the caller did not', async (t) => {
  const table = await dealtTable();
  assert.deepEqual((await seat(t, table, 'p1', { token: `${table.tokens.p1}\n` })).sent, [
    { type: 'hello', token: table.tokens.p1, views: 'changes' },
  ]);
  assert.deepEqual((await seat(t, table, 'p2', { views: 'whole' })).sent, [{ type: 'hello', token: table.tokens.p2 }]);
});

test('keeps the path that a server is under, and refuses what is no address', () => {
  const urls = [];
  class Noted {
    constructor(url) {
      urls.push(url);
    }
    close() {}
  }
  for (const server of ['https://127.0.0.1/spoons', 'https://127.0.0.1/spoons/', 'wss://127.0.0.1/spoons']) {
    connect({ server, table: 'BCD FGH', WebSocket: Noted }).close();
  }
  assert.deepEqual(urls, Array(3).fill('wss://127.0.0.1/spoons/v1/tables/BCD%20FGH/stream'));
  for (const server of ['localhost:8000', '127.0.0.1:8000', undefined]) {
    assert.throws(() => connect({ server, table: 'BCDFGH' }), { name: 'TypeError', message: /must be an address/ });
  }
});

test('a withdrawn token ends the connection for good', async (t) => {
  const table = await dealtTable();
  const ash = await seat(t, table, 'p1');
  await request('DELETE', `${server}/v1/tables/${table.id}/players/p1`, { token: table.tokens.host });
  await ash.until(() => ash.statuses.includes('closed'));
  await assert.rejects(ash.move('draw'), { code: 'bad_token' });
  assert.equal(ash.sockets.length, 1);
});

test('a request whose answer is lost is made again under its key, and counts once', async (t) => {
  const { table } = await request('POST', `${server}/v1/tables`);
  const realFetch = fetch;
  const lossy = t.mock.method(globalThis, 'fetch');
  lossy.mock.mockImplementationOnce(async (...call) => {
    await realFetch(...call);
    throw new TypeError('fetch failed');
  });
  const joined = await request('POST', `${server}/v1/tables/${table.id}/players`, { body: { name: 'Ash' } });

  assert.equal(lossy.mock.callCount(), 2);
  assert.deepEqual(
    joined.table.players.map(({ name }) => name),
    ['Ash'],
  );
});

test('a refused request is not made again', async (t) => {
  const counted = t.mock.method(globalThis, 'fetch');
  await assert.rejects(request('POST', `${server}/v1/tables`, { body: { game: 'snap' } }), { code: 'invalid' });
  assert.equal(counted.mock.callCount(), 1);
});

test("a caller's slip is named at once, and not taken for a network's fault", async (t) => {
  const counted = t.mock.method(globalThis, 'fetch');
  await assert.rejects(request('GET', `${server}/healthz`, { body: {} }), /cannot be sent.*body/);
  await assert.rejects(request('get', `${server}/openapi.yaml`), /openapi.yaml is not JSON/);
  assert.equal(counted.mock.callCount(), 1);

  const closed = await new Promise((resolve) => {
    connect({ server: `${server}/v1`, table: 'BCDFGH', onStatus: (status, error) => error && resolve(error) });
  });
  assert.equal(closed.code, 'not_found');
});

/** A connection whose sockets go nowhere, with a record of the timers that it sets. */
function stranded(t) {
  const [sockets, timers] = [[], []];
  t.mock.method(globalThis, 'setTimeout', (fire, ms) => void timers.push({ fire, ms }));
  class Unplugged {
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send = (text) => this.sent.push(JSON.parse(text));
    close = () => (this.closed = true);
    hear = (frame) => this.onmessage({ data: JSON.stringify(frame) });
  }
  return { sockets, timers, ...connect({ server, table: 'BCDFGH', WebSocket: Unplugged }) };
}

test('waits twice as long after each failure, up to five seconds, and starts afresh after a success', (t) => {
  const { sockets, timers } = stranded(t);
  function failWithin(least, most, code = 1006) {
    sockets.at(-1).onclose({ code });
    const { fire, ms } = timers.at(-1);
    assert.ok(ms >= least && ms <= most, `${ms} ms is not within ${least} to ${most}`);
    fire();
  }
  for (const most of [250, 500, 1000, 2000, 4000, 5000, 5000]) failWithin(most / 2, most);
  sockets.at(-1).hear({ type: 'heartbeat' });
  failWithin(125, 250, 1012);
  failWithin(5000, 5500, 4429);
});

test('tries again after an error that no close follows', (t) => {
  const { sockets, timers } = stranded(t);
  sockets[0].onerror();
  assert.ok(timers.at(-1).ms <= 250);
  timers.at(-1).fire();
  assert.equal(sockets.length, 2);
});

test('gives up on a socket that has gone silent', (t) => {
  const { sockets, timers } = stranded(t);
  sockets[0].hear({ type: 'heartbeat' });
  timers.at(-1).fire();
  timers.at(-1).fire();
  assert.deepEqual(
    sockets.map(({ closed }) => closed),
    [true, undefined],
  );
});

test('a move refused for now is sent again when the server says', async (t) => {
  const {
    sockets: [socket],
    timers,
    move,
  } = stranded(t);
  socket.hear({ type: 'heartbeat' });
  const moved = move('draw');
  socket.hear({ type: 'reply', id: 1, error: { status: 503, code: 'store_unavailable', retry_after: 2 } });
  assert.equal(timers.at(-1).ms, 2000);
  timers.at(-1).fire();
  socket.hear({ type: 'reply', id: 1, result: 'ok' });
  assert.equal(await moved, 'ok');
  assert.deepEqual(socket.sent[1], socket.sent[0]);
});
