// One workload on this service, in each of its forms, and on its peers.
import { allPhases } from '../phases.mjs';

export async function run(options) {
  const results = {};
  for (const target of options.targets.split(',')) results[target] = await allPhases(target, options);
  return results;
}

const AGAINST_STORING = {
  'bytes a move, times': (ours, theirs) => ours.paced.bytesPerMove / theirs.paced.bytesPerMove,
  'paced CPU a move, times': (ours, theirs) => ours.paced.cpuMicrosPerMove / theirs.paced.cpuMicrosPerMove,
  'saturated CPU a move, times': (ours, theirs) => ours.saturated.cpuMicrosPerMove / theirs.saturated.cpuMicrosPerMove,
  'median latency at one table, ms more than': (ours, theirs) => ours.oneTable.p50Ms - theirs.oneTable.p50Ms,
  'median latency at all tables, ms more than': (ours, theirs) => ours.paced.p50Ms - theirs.paced.p50Ms,
};
const AGAINST_PLAIN = { 'memory a seat, times': (ours, theirs) => ours.memory.kiBPerSeat / theirs.memory.kiBPerSeat };

/** Each form of ours against the Colyseus that stores each move and, for memory, against the one that stores nothing. */
export function ratios(results) {
  const found = {};
  for (const form of Object.keys(results).filter((target) => target.startsWith('spoons-api'))) {
    for (const [peer, figures] of [['colyseus-storing', AGAINST_STORING], ['colyseus', AGAINST_PLAIN]]) {
      for (const [name, of] of Object.entries(results[peer] ? figures : {})) {
        found[`${form}: ${name} ${peer}`] = of(results[form], results[peer]);
      }
    }
  }
  return found;
}
