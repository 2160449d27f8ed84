// This checkout against another build of ours. Both servers stay up, and take short turns under load,
// so that a machine whose speed drifts treats them alike.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as driver from '../drivers/spoons-api.mjs';
import { startServer } from '../host.mjs';
import { Load } from '../load.mjs';
import { measure, median } from '../measure.mjs';
import { PACED_GAP_MS } from '../phases.mjs';

const TURN_SECONDS = 0.5;

async function inTurns(sides, { tables, gapMs, settleMs }, seconds) {
  for (const { load } of sides) {
    await load.open(tables);
    await load.play(0, () => sleep(1000));
  }
  const windows = new Map(sides.map((side) => [side, []]));
  for (let turn = 0; turn * TURN_SECONDS < seconds; turn++) {
    for (const side of turn % 2 ? sides.toReversed() : sides) {
      windows.get(side).push(await side.load.play(gapMs, () => measure(side.server, side.load, settleMs, TURN_SECONDS)));
    }
  }
  return [...windows.values()].map(median).map(({ cpuMicrosPerMove, p50Ms }) => ({ cpuMicrosPerMove, p50Ms }));
}

export async function run({ against, tables, seconds }) {
  const sides = [];
  for (const build of [undefined, resolve(against)]) {
    const server = await startServer((place) => driver.command(place, build));
    sides.push({ server, load: new Load(driver, server.port) });
  }
  const saturated = await inTurns(sides, { tables: Math.ceil(tables / 5), gapMs: 0, settleMs: 100 }, seconds);
  const paced = await inTurns(sides, { tables, gapMs: PACED_GAP_MS, settleMs: PACED_GAP_MS / 2 }, seconds);
  for (const { server } of sides) await server.stop();
  return { this: { saturated: saturated[0], paced: paced[0] }, other: { saturated: saturated[1], paced: paced[1] } };
}

export const ratios = ({ this: ours, other }) => ({
  'saturated CPU a move, this build against the other': ours.saturated.cpuMicrosPerMove / other.saturated.cpuMicrosPerMove,
  'paced CPU a move, this build against the other': ours.paced.cpuMicrosPerMove / other.paced.cpuMicrosPerMove,
});
