// What is measured of each target, on one server: one table, then many tables at a person's pace, then flat out.
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from './host.mjs';
import { Load } from './load.mjs';
import { WARM_UP_GAP_MS, WARM_UP_MS, measure, round } from './measure.mjs';

export const PACED_GAP_MS = 500;
const ONE_TABLE_GAP_MS = 100;
const BUSY_PERCENT = 90; // A process this busy is taken to be the limit.

export function limitedBy({ serverBusyPercent, generatorBusyPercent }) {
  if (serverBusyPercent >= BUSY_PERCENT) return generatorBusyPercent >= BUSY_PERCENT ? 'both' : 'server';
  return generatorBusyPercent >= BUSY_PERCENT ? 'load generator' : 'neither CPU';
}

/** All the phases of the target in `drivers/<target>.mjs`. */
export async function allPhases(target, { tables, seconds }) {
  const driver = await import(`./drivers/${target}.mjs`);
  const server = await startServer(driver.command);
  const load = new Load(driver, server.port);

  await load.open(1); // Code that is loaded on first use belongs to the baseline.
  const { p50Ms } = await load.play(ONE_TABLE_GAP_MS, () => measure(server, load, 500, seconds / 2));
  const baseline = server.pssKiB();

  await load.open(tables);
  await load.play(WARM_UP_GAP_MS, () => sleep(WARM_UP_MS));
  const paced = await load.play(PACED_GAP_MS, () => measure(server, load, 2 * PACED_GAP_MS, seconds));
  const kiBPerSeat = round((server.pssKiB() - baseline) / (4 * (tables - 1)), 1);
  load.tables.length = Math.ceil(tables / 5); // The others stay connected, and wait.
  const flatOut = await load.play(0, () => measure(server, load, 1000, seconds));
  await server.stop();

  const movesPerSeatHour = (3600 * paced.movesPerSecond) / (4 * tables);
  return {
    oneTable: { p50Ms },
    paced,
    saturated: {
      movesPerSecond: flatOut.movesPerSecond,
      cpuMicrosPerMove: flatOut.cpuMicrosPerMove,
      limitedBy: limitedBy(flatOut),
    },
    memory: { baselineMiB: round(baseline / 1024), kiBPerSeat },
    playerHour: {
      cpuSeconds: round((movesPerSeatHour * paced.cpuMicrosPerMove) / 1e6, 2),
      megabytes: round((movesPerSeatHour * paced.bytesPerMove) / 1e6, 2),
    },
    refused: load.refused,
  };
}
