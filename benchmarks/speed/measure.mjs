// One measured window of play. docs/performance.md has the method.
import { setTimeout as sleep } from 'node:timers/promises';
import { bytesReceived } from './host.mjs';

export const WARM_UP_MS = 2000;
export const WARM_UP_GAP_MS = 250;
export const round = (number, digits = 0) => Number(number.toFixed(digits));

/** Of objects with one shape, field by field. */
export function median(runs) {
  if (typeof runs[0] === 'object') {
    return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
  }
  return runs.toSorted((a, b) => (a < b ? -1 : 1))[runs.length >> 1];
}

/** Lets the play settle, then measures `seconds` of it. `load` counts `moves` and collects `latencies`. */
export async function measure(server, load, settleMs, seconds) {
  const sample = () => {
    const { user, system } = process.cpuUsage();
    return [performance.now() / 1e3, load.moves, server.cpuSeconds(), (user + system) / 1e6];
  };
  await sleep(settleMs);
  const before = sample();
  const bytesBefore = bytesReceived(); // Between the samples, which read /proc.
  load.latencies = [];
  await sleep(seconds * 1e3);
  const bytes = bytesReceived() - bytesBefore;
  const [wall, moves, serverCpu, generatorCpu] = sample().map((value, i) => value - before[i]);
  if (moves === 0) throw new Error('no move was accepted in the measured window');
  const latencies = Float64Array.from(load.latencies).sort();
  load.latencies = null;
  const percentile = (p) => round(latencies[Math.ceil(p * latencies.length) - 1], 2);
  return {
    movesPerSecond: round(moves / wall),
    cpuMicrosPerMove: round((serverCpu / moves) * 1e6, 1),
    bytesPerMove: round(bytes / moves),
    p50Ms: percentile(0.5),
    p99Ms: percentile(0.99),
    serverBusyPercent: round((serverCpu / wall) * 100),
    generatorBusyPercent: round((generatorCpu / wall) * 100),
  };
}
