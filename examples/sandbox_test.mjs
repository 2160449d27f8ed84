// A race with no luck and no sleeps. Run it with: SPOONS_URL=http://127.0.0.1:8000 node examples/sandbox_test.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';

const server = process.env.SPOONS_URL ?? 'http://127.0.0.1:8000';

async function post(path, body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`${server}/v1/tables${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const answer = await response.json();
  assert.ok(response.ok, answer.detail);
  return answer;
}

test('the quicker finger gets the last spoon, though its press arrives later', async () => {
  const deals = [{ hands: { p1: ['9H', '9S', '9C', '9D'] } }];
  const { table: { id }, host_token: host } = await post('', { sandbox: { seed: 1, clock: 'manual', deals } });
  const join = async (name) => (await post(`/${id}/players`, { name })).token;
  const [ash, wren, kit] = [await join('Ash'), await join('Wren'), await join('Kit')];
  const advance = (ms) => post(`/${id}/clock`, { advance_ms: ms }, host);
  await post(`/${id}/start`, {}, host);

  assert.equal((await post(`/${id}/grab`, { round: 1 }, ash)).result, 'taken');
  await advance(400);
  await post(`/${id}/grab`, { round: 1, reaction_ms: 390 }, wren);
  await advance(50);
  await post(`/${id}/grab`, { round: 1, reaction_ms: 320 }, kit);
  const { table } = await advance(250);

  assert.equal(table.round.result.loser, 'p2');
  assert.deepEqual(table.players.map((player) => player.letters), ['', 'S', '']);
});
