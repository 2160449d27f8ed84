// One workload on this service, Colyseus and boardgame.io.
import { bothPhases } from '../phases.mjs';

export async function run(options) {
  const results = {};
  for (const target of options.targets.split(',')) results[target] = await bothPhases(target, options);
  return results;
}

export function ratios({ 'spoons-api': ours, colyseus, boardgameio }) {
  if (!(ours && colyseus && boardgameio)) return {};
  return {
    'saturated moves per CPU-second, against boardgame.io': ours.saturated.movesPerCpuSecond / boardgameio.saturated.movesPerCpuSecond,
    'saturated moves per CPU-second, against Colyseus': ours.saturated.movesPerCpuSecond / colyseus.saturated.movesPerCpuSecond,
    'paced CPU a move, against Colyseus': ours.paced.cpuMicrosPerMove / colyseus.paced.cpuMicrosPerMove,
    'paced p99, against boardgame.io': ours.paced.p99Ms / boardgameio.paced.p99Ms,
    'memory a seat after play, against Colyseus': ours.memory.afterPlayKiBPerSeat / colyseus.memory.afterPlayKiBPerSeat,
  };
}
