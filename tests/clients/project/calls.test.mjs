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

test('a code or an id that is empty, or looks like a path, reaches no other route', async () => {
  const { table, host_token } = await anyone.openTable();
  for (const code of ['', '.', '..', table.join_url]) {
    await assert.rejects(anyone.getTable(code), { code: 'no_such_table' });
    const error = await new Promise((resolve) => connect({ server, table: code, onStatus: (_, why) => resolve(why) }));
    assert.equal(error.code, 'no_such_table');
  }
  await assert.rejects(createClient({ server, token: host_token }).removePlayer(table.id, '..'), {
    code: 'no_such_player',
  });
});

test('names the slips that only TypeScript would have caught', async (t) => {
  const { table } = await anyone.openTable();
  assert.throws(() => connect({ server, table }), /`table.id`, not an object/);
  const { move, close } = connect({ server, table: table.id });
  t.after(close);
  for (const slip of [[{ type: 'draw' }], ['pass', 'KD']]) await assert.rejects(move(...slip), /and then its fields/);
});

test('keeps an evening and reads it back', async () => {
  const options = { spoons: 'table', cards: 'table', word: 'S' };
  const opened = await anyone.openTable({ options, sandbox: { clock: 'manual' } });
  const [host, { id }] = [createClient({ server, token: opened.host_token }), opened.table];
  for (const name of ['Ash', 'Wren', 'Kit']) await host.addPlayer(id, { name, guest: true });
  await host.startGame(id);
  await host.removePlayer(id, 'p3');
  assert.equal((await host.returnPlayer(id, 'p3')).player, 'p3');
  let number;
  for (const loser of ['p3', 'p2']) {
    number = (await host.dealRound(id)).table.round.number;
    await host.reportResult(id, number, { loser });
  }

  assert.deepEqual((await host.getStandings(id)).games[0].places, { p1: 1, p2: 2, p3: 3 });
  for (const printout of [host.exportStandings, host.printStandings, host.exportScorecard]) {
    assert.match(await printout(id), /Wren/);
  }
  const [{ steps }, { events }] = [await host.getSteps(id, number, { from: 1 }), await host.getRound(id, number)];
  assert.deepEqual(steps[0].event, events[1]);
});

test('finds tables, and with a key closes them', async () => {
  const operator = createClient({ server, token: process.env.OPERATORS_KEY });
  const ids = ({ tables }) => tables.map(({ id }) => id);
  const listed = await anyone.openTable({ room: { listed: true } });
  const { table } = await anyone.findMatch({ name: 'Ash', game: 'spit' });

  assert.deepEqual(ids(await anyone.listTables({ limit: 5 })), [listed.table.id]);
  assert.deepEqual(ids(await operator.listAllTables({ game: 'spit' })), [table.id]);
  await assert.rejects(anyone.closeAnyTable(table.id), { code: 'bad_key' });
  await operator.closeAnyTable(table.id);
  await assert.rejects(anyone.getTable(table.id), { code: 'no_such_table' });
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

test('without `crypto`, as in React Native, it says what to add, and works once that is added', async (t) => {
  const real = Object.getOwnPropertyDescriptor(globalThis, 'crypto');
  const getRandomValues = crypto.getRandomValues.bind(crypto);
  t.after(() => Object.defineProperty(globalThis, 'crypto', real));
  const { table, token } = await anyone.openTable({ name: 'Ash' });
  const { say, close } = connect({ server, table: table.id, token });
  t.after(close);

  delete globalThis.crypto;
  await assert.rejects(anyone.openTable(), /import 'react-native-get-random-values'/);
  await assert.rejects(say('👍'), /import 'react-native-get-random-values'/);
  globalThis.crypto = { getRandomValues };
  assert.equal((await anyone.openTable()).table.status, 'lobby');
});
