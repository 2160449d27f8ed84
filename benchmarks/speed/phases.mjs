// The saturated and the paced phase, for any target.
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from './host.mjs';
import { Load } from './load.mjs';
import { WARM_UP_MS, measure, round } from './measure.mjs';

export const PACED_GAP_MS = 500;
const BUSY_PERCENT = 90; // A process this busy is taken to be the limit.

function limitedBy({ serverBusyPercent, generatorBusyPercent }) {
  if (serverBusyPercent >= BUSY_PERCENT) return generatorBusyPercent >= BUSY_PERCENT ? 'both' : 'server';
  return generatorBusyPercent >= BUSY_PERCENT ? 'load generator' : 'neither CPU';
}

async function saturatedPhase(driver, { tables, seconds }) {
  const server = await startServer(driver.command);
  const load = new Load(driver, server.port);
  await load.open(Math.ceil(tables / 5));
  const { p50Ms, p99Ms, bytesPerMove, ...result } = await load.play(0, () => measure(server, load, WARM_UP_MS, seconds));
  await server.stop();
  return { saturated: { tables: load.tables.length, ...result, limitedBy: limitedBy(result), refused: load.refused } };
}

async function pacedAndMemoryPhases(driver, { tables, seconds }) {
  const server = await startServer(driver.command);
  const load = new Load(driver, server.port);
  await load.open(1); // Code loaded on first use belongs to the baseline.
  const baseline = server.pssKiB();
  const perSeat = () => round((server.pssKiB() - baseline) / (4 * (tables - 1)), 1);
  await load.open(tables);
  const connectedKiBPerSeat = perSeat();
  await load.play(0, () => sleep(WARM_UP_MS));
  const window = () => measure(server, load, 2 * PACED_GAP_MS, seconds);
  const result = await load.play(PACED_GAP_MS, window);
  const memory = { baselineMiB: round(baseline / 1024), connectedKiBPerSeat, afterPlayKiBPerSeat: perSeat() };
  await server.stop();
  return { paced: { tables, ...result, refused: load.refused }, memory };
}

/** Both phases of the target in `drivers/<target>.mjs`. */
export async function bothPhases(target, options) {
  const driver = await import(`./drivers/${target}.mjs`);
  return { ...(await saturatedPhase(driver, options)), ...(await pacedAndMemoryPhases(driver, options)) };
}
