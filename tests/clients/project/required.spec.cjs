// The installed package under Jest's defaults, which load modules with `require`.

/* global test, expect, process */

const { connect, createClient } = require('spoons-api-client');

test('loads, and plays', async () => {
  const server = process.env.SPOONS_URL;
  const body = { name: 'Ash', bots: ['easy', 'easy'], start: true, sandbox: { seed: 1, clock: 'manual' } };
  const { table, token } = await createClient({ server }).openTable(body);
  const connection = connect({ server, table: table.id, token });
  await expect(connection.move('draw').finally(connection.close)).resolves.toBe('ok');
});
