// Whether a move costs more as more seats are connected, and what waiting and watching cost.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import * as driver from '../drivers/spoons-api.mjs';
import { startServer } from '../host.mjs';
import { Load } from '../load.mjs';
import { WARM_UP_MS, measure, round } from '../measure.mjs';

const TOTAL_RATE = 1000;
const IDLE_TABLES = 1000;
const SPECTATORS = 200;
const SETTLE_MS = 30_000; // Round trips measured in the rush of opening take five pings to be forgotten.
const IDLE_MS = 10_000;

async function withTables(count, body, tableDriver = driver) {
  const server = await startServer(driver.command);
  const load = new Load(tableDriver, server.port);
  await load.open(count);
  const result = await body(server, load);
  await server.stop();
  return result;
}

const atOneRate = (seats, seconds) =>
  withTables(seats / 4, async (server, load) => {
    const gapMs = (seats / TOTAL_RATE) * 1000;
    await load.play(0, () => sleep(WARM_UP_MS)); // Spreads the cards, so that every seat has a move to make.
    const window = () => measure(server, load, Math.max(1000, gapMs), seconds);
    const { movesPerSecond, cpuMicrosPerMove, p99Ms } = await load.play(gapMs, window);
    return { movesPerSecond, cpuMicrosPerMove, p99Ms, memoryMiB: round(server.pssKiB() / 1024) };
  });

function waiting() {
  const body = async (server) => {
    await sleep(SETTLE_MS);
    const before = server.cpuSeconds();
    await sleep(IDLE_MS);
    return { serverBusyPercent: round((server.cpuSeconds() - before) / (IDLE_MS / 1e5), 1) };
  };
  const openTable = (port, onUpdate) => driver.openTable(port, onUpdate, { hello: { presence: true } });
  return withTables(IDLE_TABLES, body, { openTable });
}

function watched(seconds) {
  let url;
  const openTable = (port, onUpdate) => driver.openTable(port, onUpdate, { onOpened: (opened) => (url = opened) });
  const body = async (server, load) => {
    for (let n = 0; n < SPECTATORS; n++) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/stream`, { localAddress: driver.newAddress() }).on('error', () => {});
      await once(socket, 'open');
      socket.send('{"type": "hello", "views": "changes"}');
      await once(socket, 'message');
    }
    const { movesPerSecond, cpuMicrosPerMove, p99Ms } = await load.play(40, () => measure(server, load, 1000, seconds));
    return { movesPerSecond, cpuMicrosPerMove, p99Ms };
  };
  return withTables(1, body, { openTable });
}

export async function run({ seconds }) {
  const results = {};
  for (const seats of [100, 1000, 10000]) results[`${seats} seats`] = await atOneRate(seats, seconds);
  results[`${IDLE_TABLES} idle tables, with presence`] = await waiting();
  results[`${SPECTATORS} spectators`] = await watched(seconds);
  return results;
}

export const ratios = (results) => ({
  'CPU a move, 1,000 seats against 100': results['1000 seats'].cpuMicrosPerMove / results['100 seats'].cpuMicrosPerMove,
  'CPU a move, 10,000 seats against 100': results['10000 seats'].cpuMicrosPerMove / results['100 seats'].cpuMicrosPerMove,
});
