// A move over HTTP, against a Flask POST that does nothing, under the same gunicorn and the same clients.
import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { SPOONS, command, startTable } from '../drivers/spoons-api.mjs';
import { startServer } from '../host.mjs';
import { WARM_UP_MS, measure } from '../measure.mjs';

const CLIENTS = 16;

// A closed loop on so few tables is faster than the limits allow, and bare Flask has none.
const unlimited = (place) => ['env', 'SPOONS_RATE_LIMITS=off', ...command(place)];

const bareFlask = ({ port }) => [
  join(dirname(SPOONS), 'gunicorn'), '-k', 'gevent', '--no-control-socket', '--log-level', 'warning', '--keep-alive', '75',
  '--chdir', 'servers', '-b', `127.0.0.1:${port}`, 'bare_flask:app',
];

function post(agent, url, token, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'idempotency-key': randomUUID() };
  return new Promise((resolve, reject) => {
    const sent = request(url, { method: 'POST', agent, headers }, (answer) => {
      if (answer.statusCode === 200) resolve(json(answer));
      else reject(new Error(`${url}: ${answer.statusCode}`));
    });
    sent.on('error', reject).end(JSON.stringify(body));
  });
}

/** Carries one card after another round a table of its own, one request at a time. */
async function player(port, send) {
  const { url, players } = await startTable(port);
  for (;;) {
    for (const { token } of players) {
      const { hand } = (await send(`${url}/draw`, token, {})).table.you;
      if (hand.length < 5) break; // The round stalled, and was dealt again.
      await send(`${url}/pass`, token, { card: hand[4] });
    }
  }
}

async function poster(port, send) {
  for (;;) await send(`http://127.0.0.1:${port}/v1/tables/BCDFGH/pass`, 'f'.repeat(40), { card: 'KD' });
}

async function closedLoop(serverCommand, client, seconds) {
  const server = await startServer(serverCommand);
  const agent = new Agent({ keepAlive: true });
  const load = { moves: 0, latencies: null, stopped: false };
  const send = async (...what) => {
    const sentAt = performance.now();
    const answer = await post(agent, ...what);
    load.moves++;
    load.latencies?.push(performance.now() - sentAt);
    return answer;
  };
  for (let n = 0; n < CLIENTS; n++) {
    client(server.port, send).catch((error) => {
      if (!load.stopped) throw error;
    });
  }
  while (load.moves === 0) await sleep(50); // gunicorn listens before its worker has loaded.
  const { movesPerSecond, cpuMicrosPerMove, p99Ms } = await measure(server, load, WARM_UP_MS, seconds);
  load.stopped = true;
  await server.stop();
  agent.destroy();
  return { movesPerSecond, cpuMicrosPerMove, p99Ms };
}

export async function run({ seconds }) {
  return { 'spoons-api': await closedLoop(unlimited, player, seconds), 'bare Flask': await closedLoop(bareFlask, poster, seconds) };
}

export const ratios = (results) => ({
  'CPU a move, against a bare Flask POST': results['spoons-api'].cpuMicrosPerMove / results['bare Flask'].cpuMicrosPerMove,
});
