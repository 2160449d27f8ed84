// The most seats that one core holds, at a person's pace, with 99 moves in 100 acknowledged within 50 ms.
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../host.mjs';
import { Load } from '../load.mjs';
import { WARM_UP_GAP_MS, WARM_UP_MS, measure } from '../measure.mjs';
import { PACED_GAP_MS } from '../phases.mjs';

const P99_MS = 50;
const STEP = 1.25;
const TRIES = 2; // One slow sync can spoil a short window.

async function mostSeats(target, { tables, seconds }) {
  const driver = await import(`../drivers/${target}.mjs`);
  const server = await startServer(driver.command);
  const load = new Load(driver, server.port);
  await load.open(tables);
  await load.play(WARM_UP_GAP_MS, () => sleep(WARM_UP_MS));
  let most = { seats: 0, movesPerSecond: 0, p99Ms: 0, serverBusyPercent: 0, generatorBusyPercent: 0 };
  for (let misses = 0; misses < TRIES; ) {
    await load.open(tables);
    const window = await load.play(PACED_GAP_MS, () => measure(server, load, 2 * PACED_GAP_MS, seconds));
    if (window.p99Ms > P99_MS) {
      // If even the first step is too many, step down. The tables that are left out stay connected, and wait.
      if (++misses === TRIES && most.seats === 0 && tables > 1) {
        [misses, tables] = [0, Math.floor(tables / STEP)];
        load.tables.length = tables;
      }
    } else {
      const { p50Ms, bytesPerMove, cpuMicrosPerMove, ...held } = window;
      [most, misses, tables] = [{ seats: 4 * tables, ...held }, 0, Math.ceil(tables * STEP)];
    }
  }
  await server.stop();
  return most;
}

export async function run(options) {
  const results = {};
  for (const target of ['colyseus-storing', 'spoons-api']) results[target] = await mostSeats(target, options);
  return results;
}

export const ratios = (results) => ({
  'seats that one core holds, times colyseus-storing': results['spoons-api'].seats / results['colyseus-storing'].seats,
});
