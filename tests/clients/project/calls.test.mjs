// The installed package against the real server at SPOONS_URL.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ApiError, connect, createClient, request } from 'spoons-api-client';

const server = process.env.SPOONS_URL;
const anyone = createClient({ server: `${server}/` });

test('has a call for each route but the stream', async () => {
  const document = await (await fetch(`${server}/openapi.yaml`)).text();
  const routes = [...document.matchAll(/operationId: (\w+)/g)].map(([, name]) => name);
  assert.deepEqual(new Set([...Object.keys(anyone), 'openStream']), new Set(routes));
});

test('a call takes its path, then its body or query, and reads JSON, text or nothing', async () => {
  const { table, host_token } = await anyone.openTable();
  const host = createClient({ server, token: host_token });
  const typed = `${table.id.slice(0, 3)} ${table.id.slice(3)}`.toLowerCase();
  const { player } = await anyone.addPlayer(typed, { name: 'Ash' });
  await host.renamePlayer(table.id, player, { name: 'Wren' });

  const { events } = await anyone.getEvents(table.id, { after: table.seq + 1, wait: undefined });
  assert.deepEqual(
    events.map(({ name }) => name),
    ['Wren'],
  );
  assert.match(await anyone.getQrCode(table.id), /<svg/);
  await assert.rejects(anyone.getTable(`${table.id}?`), { code: 'no_such_table' });
  assert.equal(await host.closeTable(table.id), null);
  await assert.rejects(
    anyone.getQrCode(table.id),
    (error) => error instanceof ApiError && error.problem.status === 404,
  );
});

test('plays with no other package', async (t) => {
  const body = { name: 'Ash', bots: ['easy', 'easy'], start: true, sandbox: { seed: 1, clock: 'manual' } };
  const { table, token } = await request('POST', `${server}/v1/tables`, { body });
  let hand;
  const connection = connect({ server, table: table.id, token, onUpdate: (view) => (hand = view.you.hand) });
  t.after(connection.close);
  assert.equal(await connection.move('draw'), 'ok');
  assert.equal(hand.length, 5);
});
