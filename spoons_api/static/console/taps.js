// Works out which command each of the host's taps needs, given the table as it is now.
//
// A tap records what the host said ("round 3: Kit missed out"), and not a request. The request is worked out only when
// the tap is first in line, against a fresh reading of the table, which another console may have changed. The table
// then agrees with the tap already, or needs a command, or contradicts it. In the last case the tap is "listed" for the
// host to decide, and later taps wait. The same steps, run on a copy, give the forecast that the console shows.

import { after, lineOf, openRound, stillIn } from './tally.js';

/** @import { Forecast, Line, Obstacle, Reading, Step, Tally, Tap } from './types.js' */

/** @type {(one: Tap, other: Tap) => boolean} */
const isSameRound = (one, other) => one.game === other.game && one.round === other.round;

/** @type {(reading: Reading, tap: Tap) => Line[]} */
const linesFor = ({ tally, earlier }, { game }) => (game === tally.game ? tally.lines : (earlier[game] ?? []));

/** Returns the table's line for a tap's round, if that round was dealt. */
export const lineFor = (/** @type {Reading} */ reading, /** @type {Tap} */ tap) =>
  lineOf(linesFor(reading, tap), tap.round);

/** @type {(line: Line | undefined, tap: Tap) => boolean} */
function agrees(line, { outcome }) {
  if (!line || !outcome) return Boolean(line);
  return line.outcome?.loser === outcome.loser && line.outcome.reason === outcome.reason;
}

/**
 * Returns the taps with `by` added to the round of each that is in `first`'s game, from `first`'s round on.
 * @param {Tap[]} taps
 * @param {Tap} first
 * @param {number} by
 */
export function renumbered(taps, first, by) {
  return taps.map((tap) =>
    tap.game === first.game && tap.round >= first.round ? { ...tap, round: tap.round + by } : tap,
  );
}

/** @type {(tally: Tally, player: string) => boolean} */
export const isIn = (tally, player) => stillIn(tally).some(({ id }) => id === player);

/** @type {(reading: Reading, tap: Tap) => Obstacle | null} */
function obstacleTo(reading, tap) {
  const { tally } = reading;
  const [line, loser] = [lineFor(reading, tap), tap.outcome?.loser];
  if (tap.game !== tally.game) return 'earlier_game';
  if (!line && tally.isOver) return 'game_over';
  if (loser && !(line ? line.dealtIn.includes(loser) : isIn(tally, loser))) return 'not_dealt_in';
  if (line?.outcome && line.outcome.loser !== tap.was) return 'other_result';
  return null;
}

/**
 * Returns what to do about the first tap: drop or renumber taps, send a command, or ask the host.
 * @param {Reading} reading
 * @param {Tap[]} taps
 * @returns {Step}
 */
export function nextStep(reading, taps) {
  const [tap, ...rest] = taps;
  const { tally } = reading;
  const line = lineFor(reading, tap);

  // The console expected the previous round to be void and dealt again, but the table did not void it. So drop the
  // deal, and move the later taps back by one round.
  if (tap.dealsAgain && lineOf(linesFor(reading, tap), tap.round - 1)?.outcome?.loser !== null) {
    return { taps: renumbered(rest, tap, -1) };
  }
  if (agrees(line, tap)) return { taps: rest };

  const obstacle = obstacleTo(reading, tap);
  if (obstacle || tap.listed) {
    // Drop the tap without asking if a later tap on the same round implies it, or agrees with the table.
    const later = rest.filter((other) => isSameRound(other, tap));
    const isSuperseded = later.some((other) => !tap.outcome || (other.outcome && agrees(line, other)));
    return isSuperseded ? { taps: rest } : { obstacle: obstacle ?? 'undecided' };
  }

  // The host discarded an earlier round's taps, so renumber this round to fill the gap.
  if (tap.round > openRound(tally)) return { taps: renumbered(taps, tap, openRound(tally) - tap.round) };
  if (!line) return { command: { round: tap.round }, isLast: !tap.outcome };
  return { command: { round: tap.round, outcome: tap.outcome, was: tap.was }, isLast: true };
}

/**
 * Returns the game as it will be once the taps are saved, up to the first tap that the host must decide.
 * @param {Reading} reading
 * @param {Tap[]} taps
 * @returns {Forecast}
 */
export function forecast(reading, taps) {
  let { tally } = reading;
  while (taps.length) {
    const step = nextStep({ ...reading, tally }, taps);
    if ('obstacle' in step) return { ...reading, tally, listed: taps, obstacle: step.obstacle };
    if ('taps' in step) taps = step.taps;
    else [tally, taps] = [after(tally, step.command), taps.slice(Number(step.isLast))];
  }
  return { ...reading, tally, listed: [], obstacle: null };
}

/**
 * Returns the ways in which the host can apply the first listed tap: in place of the round's result, as a new round, or
 * unchanged.
 * @param {Forecast} expected
 */
export function waysToApply({ tally, listed: [tap], obstacle }) {
  const loser = tap.outcome?.loser;
  const isDisputed = obstacle === 'other_result' || obstacle === 'not_dealt_in';
  return {
    instead: obstacle === 'other_result',
    asNewRound: Boolean(isDisputed && tap.was === undefined && !tally.isOver && loser && isIn(tally, loser)),
    asItIs: obstacle === 'undecided',
  };
}
