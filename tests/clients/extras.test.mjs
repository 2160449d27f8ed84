// What a connection asks the real server at SPOONS_URL for only when its caller does.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import WebSocket from 'ws';
import { connect, request } from '../../spoons_api/static/connection.js';
import { assertEachEventOnce, dealtTable, seat, server, TRANSPORTS, types } from './seated.mjs';

for (const [transport, blocked] of TRANSPORTS) {
  test(`by ${transport}, presence comes at once and at each change, and is no update`, async (t) => {
    const table = await dealtTable();
    const ash = await seat(t, table, 'p1', { blocked, presence: true });
    await ash.until(() => ash.presences.at(-1)?.players.p1.online);
    assert.equal(ash.presences.at(-1).spectators, 0);
    const { view } = ash;

    await seat(t, table, 'a spectator');
    await ash.until(() => ash.presences.at(-1).spectators === 1);
    assert.equal(ash.view, view);
  });

  test(`by ${transport}, an \`after\` that is no \`seq\` counts as none`, async (t) => {
    const table = await dealtTable();
    for (const after of [NaN, -1, 1.5]) {
      const ash = await seat(t, table, 'p1', { blocked, after });
      assert.deepEqual([ash.view.you.player, ash.events], ['p1', []]);
    }
  });

  test(`by ${transport}, a press is given its round though no view has come, or no round`, async (t) => {
    const pressAtOnce = (table, token) => {
      const connection = connect({ server, table, token, WebSocket: blocked ? undefined : WebSocket });
      t.after(connection.close);
      return connection.move('grab');
    };
    const { id, tokens } = await dealtTable();
    assert.equal(await pressAtOnce(id, tokens.p1), 'taken');
    const lobby = await request('POST', `${server}/v1/tables`, { body: { name: 'Ash' } });
    await assert.rejects(pressAtOnce(lobby.table.id, lobby.token), { code: 'not_playing' });
  });

  test(`by ${transport}, a seat that is moved closes the old connection, and goes on in a new one`, async (t) => {
    const table = await dealtTable();
    const old = await seat(t, table, 'p1', { blocked });
    const { code } = await table.post('p1', 'transfers', { seat: 'p1' });
    table.tokens.p1 = (await table.post(null, 'transfers/redeem', { code })).token;
    await old.until(() => old.statuses.includes('closed'));
    await assert.rejects(old.move('draw'), { code: 'bad_token' });

    const moved = await seat(t, table, 'p1', { blocked, after: old.view.seq });
    assert.equal(await moved.move('draw'), 'ok');
    assert.deepEqual(types([...old.events, ...moved.events]), ['token_replaced', 'card_drawn']);
  });
}

test('changes rebuild the whole view, through drops and a spell of polling', async (t) => {
  const sandbox = { seed: 3, clock: 'manual' };
  const body = { bots: ['easy', 'standard', 'expert'], options: { word: 'PI' }, start: true, sandbox };
  const { table, host_token: host } = await request('POST', `${server}/v1/tables`, { body });
  const tv = await seat(t, { id: table.id, tokens: { host } }, 'host');
  const frames = [];
  tv.sockets[0].on('message', (data) => frames.push(JSON.parse(data)));

  for (let step = 1, view = table; view.status !== 'finished'; step++) {
    if (step === 5 || step === 10) tv.sockets.at(-1).terminate();
    tv.blocked = step >= 10 && step < 15 ? 'refused' : null;
    if (step === 15) await tv.until(() => tv.transports.length === 3);
    const call = { token: host, body: { advance_ms: 2000 } };
    ({ table: view } = await request('POST', `${server}/v1/tables/${table.id}/clock`, call));
    await tv.until(() => tv.view.seq === view.seq);
    assert.deepEqual({ ...tv.view, now: view.now }, view);
  }

  assert.deepEqual(tv.transports, ['socket', 'polling', 'socket']);
  assert.ok(frames.some(({ changes }) => changes && !changes.options));
  assertEachEventOnce(tv, table.seq);
});
