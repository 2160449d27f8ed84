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

/** Connects for the length of test `t`, and resolves with the first view or with the error that closed it. */
function firstView(t, table, token) {
  return new Promise((resolve) => {
    t.after(
      connect({ server, table, token, onUpdate: resolve, onStatus: (_, error) => error && resolve(error) }).close,
    );
  });
}

test('a player is made a host, leaves, and comes back by their own token or by a transfer', async (t) => {
  const { table, token, host_token } = await anyone.openTable({ name: 'Ash' });
  const [opener, ash] = [host_token, token].map((token) => createClient({ server, token }));
  await opener.renamePlayer(table.id, 'p1', { host: true });
  assert.ok((await firstView(t, table.id, token)).you.host_can.includes('add_bot'));
  await assert.rejects(ash.closeTable(table.id), { code: 'opener_only' });

  await ash.removePlayer(table.id, 'p1');
  assert.equal((await firstView(t, table.id, token)).code, 'bad_token');
  const back = await ash.addPlayer(table.id, { sitting_out: true });
  const [player] = back.table.players;
  assert.deepEqual([player.id, player.name, player.sitting_out, player.host], ['p1', 'Ash', true, false]);

  await opener.removePlayer(table.id, 'p1');
  const { transfer } = await opener.returnPlayer(table.id, 'p1');
  const moved = await anyone.redeemTransfer(table.id, { code: transfer.code });
  assert.equal((await firstView(t, table.id, moved.token)).you.player, 'p1');
});

test('the key seats a user at a private table, and in a pool', async (t) => {
  const backEnd = createClient({ server, token: process.env.OPERATORS_KEY });
  const { table } = await backEnd.openTable({ room: { private: true } });
  const { token } = await backEnd.addPlayer(table.id, { name: 'Ash', user: 'account-17' });
  assert.equal((await firstView(t, table.id)).code, 'no_such_table');
  assert.equal((await firstView(t, table.id, token)).you.player, 'p1');
  assert.equal((await backEnd.getTable(table.id)).players[0].user, 'account-17');

  const matchOf = async (user, pool) => (await backEnd.findMatch({ name: 'Ash', user, pool })).table.id;
  const [first, other, second] = [await matchOf('1', 'a'), await matchOf('2', 'b'), await matchOf('3', 'a')];
  assert.ok(first === second && first !== other);
});

test('leaving and closing resolve though their first answers are lost', async (t) => {
  const { table, token, host_token } = await anyone.openTable({ name: 'Ash' });
  const [real, tried] = [fetch, new Set()];
  t.mock.method(globalThis, 'fetch', async (url, init) => {
    const response = await real(url, init);
    if (tried.has(url)) return response;
    tried.add(url);
    throw new TypeError('fetch failed');
  });
  assert.equal(await createClient({ server, token }).removePlayer(table.id, 'p1'), null);
  assert.equal(await createClient({ server, token: host_token }).closeTable(table.id), null);
});
