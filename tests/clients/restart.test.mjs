// Its runner kills the server when this prints KILL, and starts it again when this prints START.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dealtTable, seat } from './seated.mjs';

test('a move made while the server is down lands once it is back, with no event missed', async (t) => {
  const ash = await seat(t, await dealtTable(), 'p1');
  const first = ash.view.seq;
  await ash.move('draw');
  console.log('KILL');
  await ash.until(() => ash.statuses.includes('offline'));
  const passed = ash.move('pass', { card: 'KD' });
  console.log('START');

  assert.equal(await passed, 'ok');
  assert.deepEqual(ash.statuses, ['online', 'offline', 'online']);
  assert.deepEqual(ash.view.you.hand, ['9H', '9S', '9C', '9D']);
  assert.deepEqual(
    ash.events.map(({ seq }) => seq),
    [first + 1, first + 2, first + 3],
  );
});
