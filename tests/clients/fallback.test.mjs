// The connection module where WebSockets do not get through, against the real server at SPOONS_URL.

import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { connect, request } from '../../spoons_api/static/connection.js';
import { assertEachEventOnce, dealtTable, seat, server, types } from './seated.mjs';

const REFUSED = { blocked: 'refused' };

/** Sends each request whose URL has `part` through `meddle(real, url, init)`. */
function intercept(t, part, meddle) {
  const real = fetch;
  t.mock.method(globalThis, 'fetch', (url, init) =>
    url.includes(part) ? meddle(() => real(url, init), url, init) : real(url, init),
  );
}

/** Seats p1 behind a socket that carries nothing, and spares the test the 3 s that it is given. */
async function seatSwallowed(t, table, options) {
  const real = setTimeout;
  t.mock.method(globalThis, 'setTimeout', (fire, ms) => real(fire, ms === 3000 ? 50 : ms));
  const player = await seat(t, table, 'p1', { blocked: 'swallowed', ...options });
  await player.until(() => player.sent.length);
  return player;
}

test('plays over HTTP, in order, and goes back to a socket when one gets through', async (t) => {
  const table = await dealtTable();
  const ash = await seat(t, table, 'p1', REFUSED);
  const first = ash.view.seq;
  const moves = [ash.move('draw'), ash.move('pass', { card: 'KD' }), ash.move('draw')];
  assert.deepEqual(await Promise.all(moves), ['ok', 'ok', 'ok']);
  assert.equal(ash.view.you.hand.length, 5);

  ash.blocked = null;
  await ash.until(() => ash.transports.includes('socket'));
  const requests = t.mock.method(globalThis, 'fetch');
  await ash.move('pass', { card: '9H' });

  assert.equal(requests.mock.callCount(), 0);
  assert.deepEqual(ash.transports, ['polling', 'socket']);
  assert.deepEqual(ash.statuses, ['online']);
  assertEachEventOnce(ash, first);
});

test('falls back in the middle of a game, with the move that was under way', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1');
  const first = ash.view.seq;
  ash.blocked = 'refused';
  const moved = ash.move('draw');
  ash.sockets[0].terminate();

  assert.equal(await moved, 'ok');
  assert.deepEqual(ash.statuses, ['online', 'offline', 'online']);
  assert.deepEqual(ash.transports, ['socket', 'polling']);
  assertEachEventOnce(ash, first);
});

test('falls back from a socket that opens and carries nothing', async (t) => {
  const ash = await seatSwallowed(t, await dealtTable());
  assert.equal(await ash.move('draw'), 'ok');
});

test('falls back where a socket may not even be made', async (t) => {
  function Forbidden() {
    throw new DOMException('Not on this page.', 'SecurityError');
  }
  const ash = await seat(t, await dealtTable(), 'p1', { WebSocket: Forbidden });
  assert.equal(await ash.move('draw'), 'ok');
});

for (const [first, after] of [
  ['events', (view) => view.seq],
  ['snapshot', () => undefined],
]) {
  test(`a socket whose first ${first} frame is overtaken by polls repeats and skips nothing`, async (t) => {
    const table = await dealtTable();
    const before = await request('GET', `${server}/v1/tables/${table.id}`, { token: table.tokens.p1 });
    const ash = await seatSwallowed(t, table, { after: after(before) });
    await ash.move('draw');
    const [late] = ash.sockets;
    ash.blocked = null;
    late.pause();
    late.send(JSON.stringify(ash.sent[0]));
    await ash.move('pass', { card: 'KD' });
    late.resume();
    await ash.until(() => ash.transports.includes('socket'));
    await ash.move('draw');

    assertEachEventOnce(ash, before.seq);
    assert.equal(ash.view.you.hand.length, 5);
  });
}

test('a move whose answer is lost is posted again under its key, and counts once', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1', REFUSED);
  const keys = [];
  intercept(t, '/draw', async (real, _, { headers }) => {
    const response = await real();
    if (keys.push(headers['Idempotency-Key']) === 1) throw new TypeError('fetch failed');
    return response;
  });
  assert.equal(await ash.move('draw'), 'ok');
  assert.deepEqual(keys, [keys[0], keys[0]]);
  assert.deepEqual(types(ash.events), ['card_drawn']);
});

test('a press in a race says how long it took, and does not wait behind another move', async (t) => {
  const table = await dealtTable();
  const wren = await seat(t, table, 'p2', REFUSED);
  await table.post('p1', 'grab', { round: 1 });
  await wren.until(() => wren.view.round.phase === 'scramble');
  let press;
  intercept(t, `/${table.id}/`, (real, url, { body, signal }) => {
    if (url.endsWith('/grab')) press = JSON.parse(body);
    return url.endsWith('/draw') ? once(signal, 'abort').then(real) : real();
  });
  wren.move('draw').catch(() => {});

  assert.equal(await wren.move('grab'), 'queued');
  assert.deepEqual(Object.keys(press), ['round', 'reaction_ms']);
});

test('is offline while polls fail, and misses nothing', async (t) => {
  const table = await dealtTable();
  const wren = await seat(t, table, 'p2', REFUSED);
  const first = wren.view.seq;
  intercept(t, '/events', () => Promise.reject(new TypeError('fetch failed')));
  await table.post('p1', 'draw');
  await wren.until(() => wren.statuses.includes('offline'));
  await table.post('p1', 'pass', { card: 'KD' });
  t.mock.restoreAll();
  await wren.until(() => wren.view.you.hand.includes('KD'));

  assert.deepEqual(wren.statuses, ['online', 'offline', 'online']);
  assertEachEventOnce(wren, first);
});

test('gives a view only with all the events that led to it, however many pages they take', async (t) => {
  const table = await dealtTable();
  intercept(t, '/events', async (real) => {
    const page = await (await real()).json();
    const events = page.events.slice(0, 2);
    return Response.json({ ...page, events, seq: events.at(-1)?.seq ?? page.seq });
  });
  const ash = await seat(t, table, 'p1', { ...REFUSED, after: 0 });
  assert.ok(ash.view.seq > 4);
  assertEachEventOnce(ash, 0);
});

test('starts from the view when the server cannot go on from `after`', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1', { ...REFUSED, after: 1000 });
  assert.equal(await ash.move('draw'), 'ok');
  assert.deepEqual(types(ash.events), ['card_drawn']);
});

test('a withdrawn token and a closed table end it for good', async (t) => {
  const table = await dealtTable();
  const [ash, wren] = [await seat(t, table, 'p1', REFUSED), await seat(t, table, 'p2', REFUSED)];
  await request('DELETE', `${server}/v1/tables/${table.id}/players/p1`, { token: table.tokens.host });
  await ash.until(() => ash.statuses.includes('closed'));
  await request('DELETE', `${server}/v1/tables/${table.id}`, { token: table.tokens.host });
  await wren.until(() => wren.statuses.includes('closed'));

  await assert.rejects(ash.move('draw'), { code: 'bad_token' });
  await assert.rejects(wren.move('draw'), { code: 'no_such_table' });
});

for (const [who, body, code] of [
  ['the service', '{"code": "internal_error", "status": 500, "detail": "A bug."}', 'internal_error'],
  ["a proxy's page", '<h1>Oops</h1>', 'unreachable'],
  ["a proxy's JSON", '{"message": "Oops"}', 'unreachable'],
]) {
  test(`while ${who} answers 500, it says so once, stays offline, and then says that it is over`, async (t) => {
    const table = await dealtTable();
    const wren = await seat(t, table, 'p2', REFUSED);
    const failures = new EventEmitter();
    intercept(t, '/events', async () => (failures.emit('one'), new Response(body, { status: 500 })));
    await table.post('p1', 'draw');
    await wren.until(() => wren.troubles.length);
    await once(failures, 'one');
    t.mock.restoreAll();
    await wren.until(() => wren.troubles.includes(null));

    const [trouble, ...later] = wren.troubles;
    assert.deepEqual([trouble.code, trouble.problem.status, later], [code, 500, [null]]);
    assert.deepEqual(wren.statuses, ['online', 'offline', 'online']);
  });
}

test('the time that it takes to draw events is no part of the round trip that the server measures', async (t) => {
  const DRAWING_MS = 300;
  const table = await dealtTable('real');
  const updates = new EventEmitter();
  function onUpdate() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DRAWING_MS);
    updates.emit('one');
  }
  t.after(connect({ server, table: table.id, token: table.tokens.p3, onUpdate }).close);
  await once(updates, 'one');
  for (const [move, body] of [['draw'], ['pass', { card: 'KD' }], ['draw']]) {
    await Promise.all([once(updates, 'one'), table.post('p1', move, body)]);
  }
  const { rtt_ms } = (await request('GET', `${server}/v1/tables/${table.id}/presence`)).players.p3;
  assert.ok(rtt_ms !== null && rtt_ms < DRAWING_MS, `${rtt_ms} ms`);
});
