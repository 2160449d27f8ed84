// One workload on this service, in each of its forms, and on Colyseus and boardgame.io.
import { bothPhases } from '../phases.mjs';

const FIGURES = {
  'saturated CPU a move': (result) => result.saturated.cpuMicrosPerMove,
  'paced CPU a move': (result) => result.paced.cpuMicrosPerMove,
  'paced median latency': (result) => result.paced.p50Ms,
  'memory a seat': (result) => result.memory.afterPlayKiBPerSeat,
};

export async function run(options) {
  const results = {};
  for (const target of options.targets.split(',')) results[target] = await bothPhases(target, options);
  return results;
}

/** Ours against each peer, and each other form of ours against the default. */
export function ratios(results) {
  const { 'spoons-api': ours, ...others } = results;
  const pairs = Object.keys(ours ? others : {}).map((other) =>
    other.startsWith('spoons-api') ? [other, 'spoons-api'] : ['spoons-api', other],
  );
  return Object.fromEntries(
    pairs.flatMap(([one, other]) =>
      Object.entries(FIGURES).map(([name, of]) => [`${name}, ${one} against ${other}`, of(results[one]) / of(results[other])]),
    ),
  );
}
