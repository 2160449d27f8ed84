// The same workload on SQLite and on Redis. Redis shares the server's core, and its CPU counts.
import { bothPhases } from '../phases.mjs';

export async function run(options) {
  return { sqlite: await bothPhases('spoons-api', options), redis: await bothPhases('spoons-api-redis', options) };
}

export const ratios = ({ sqlite, redis }) => ({
  'saturated CPU a move, Redis against SQLite': redis.saturated.cpuMicrosPerMove / sqlite.saturated.cpuMicrosPerMove,
  'paced CPU a move, Redis against SQLite': redis.paced.cpuMicrosPerMove / sqlite.paced.cpuMicrosPerMove,
});
