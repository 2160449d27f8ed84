// Chat, against a real server at SPOONS_URL that has its rate limits on.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { request } from '../../spoons_api/static/connection.js';
import { dealtTable, seat, server, TRANSPORTS, types } from './seated.mjs';

for (const [transport, blocked] of TRANSPORTS) {
  test(`by ${transport}, chat is no move, and what is said too fast is refused and not sent later`, async (t) => {
    const table = await dealtTable();
    await request('PATCH', `${server}/v1/tables/${table.id}`, {
      token: table.tokens.host,
      body: { room: { chat: 'text' } },
    });
    const ash = await seat(t, table, 'p1', { blocked });
    const saying = Array.from({ length: 9 }, (_, place) => ash.connection.say(`Hello ${place}`));
    assert.deepEqual(ash.connection.unanswered, []);

    const answers = (await Promise.allSettled(saying)).map(({ value, reason }) => value ?? reason.code);
    assert.deepEqual(new Set(answers), new Set(['ok', 'rate_limited']));
    assert.deepEqual(
      types(ash.events),
      answers.flatMap((answer) => (answer === 'ok' ? ['said'] : [])),
    );
    assert.deepEqual(
      ash.events.slice(0, 5).map(({ text }) => text),
      [0, 1, 2, 3, 4].map((place) => `Hello ${place}`),
    );
  });
}
