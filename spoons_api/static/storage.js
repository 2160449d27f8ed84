// What the browser remembers: preferences, seats and the player's record.

/** @import { Game, Level, Options, Seat } from './types.js' */

// Each kind of seat has its own limit, so that practice games and matches never push out a host's token.
const SEATS_KEPT = { hosted: 50, joined: 20, match: 5, practice: 3 };
const LEFT_SEATS_KEPT = 30;
const OUTCOMES_KEPT = 200;
const DEFAULTS = {
  name: '',
  sound: true,
  computers: 3,
  level: /** @type {Level} */ ('standard'),
  pace: /** @type {Options} */ ({ idle_ms: 20000, next_round_ms: 3000 }),
};

/** @typedef {'localStorage' | 'sessionStorage'} Area */

// Holds the values that could not be stored, because storage is blocked or full, until the page is closed.
const unsaved = new Map();

/** @type {<Value>(name: string, fallback: Value, area?: Area) => Value} */
export const read = (name, fallback, area = 'localStorage') => {
  if (unsaved.has(area + name)) return unsaved.get(area + name) ?? fallback;
  try {
    return JSON.parse(window[area].getItem(`spoons.${name}`) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
};

/** @type {(name: string, value: unknown, area?: Area) => void} */
export const write = (name, value, area = 'localStorage') => {
  try {
    window[area].setItem(`spoons.${name}`, JSON.stringify(value));
    unsaved.delete(area + name);
  } catch {
    unsaved.set(area + name, value);
  }
};

/**
 * @returns {typeof DEFAULTS & Record<string, unknown>} The preferences, with each game's options under the game's name.
 */
export const preferences = () => ({ ...DEFAULTS, ...read('options', {}) });

/** @param {Partial<typeof DEFAULTS> | Record<string, Options>} changes */
export const prefer = (changes) => write('options', { ...preferences(), ...changes });

/** @type {(game: Game) => Options} */
export const preferredOptions = (game) => {
  const saved = preferences();
  return { ...game.defaults(saved), .../** @type {Options | undefined} */ (saved[game.name]) };
};

/** Returns this browser's seats, the latest first. */
export const savedSeats = () => read('seats', /** @type {Seat[]} */ ([]));
export const tabsSeat = () => read('seat', /** @type {Seat | null} */ (null), 'sessionStorage');

/** @type {(seat: Seat, code: string, asHost: boolean) => boolean} */
const isAt = (seat, code, asHost) => seat.code === code && Boolean(seat.hostToken) === asHost;

/**
 * Returns this browser's seat at a table. The tab's own comes first, so that several tabs can be several players.
 * @param {string} code
 * @param {boolean} asHost
 */
export function seatAt(code, asHost) {
  return [tabsSeat(), ...savedSeats()].find((seat) => seat && isAt(seat, code, asHost));
}

/** Returns this browser's seat as a player at a table, whether or not it is also the host's. */
export const playersSeatAt = (/** @type {string} */ code) =>
  [seatAt(code, false), seatAt(code, true)].find((seat) => seat?.token);

const kindOf = (/** @type {Seat} */ { practice, match, hostToken }) =>
  practice ? 'practice' : match ? 'match' : hostToken ? 'hosted' : 'joined';

/** @type {(one: Seat, other: Seat) => boolean} */
const isSameSeat = (one, other) =>
  one.code === other.code &&
  /** @type {const} */ (['token', 'hostToken', 'player']).some((part) => one[part] && one[part] === other[part]);

/** @param {Seat} seat */
export function saveSeat(seat) {
  const room = { ...SEATS_KEPT };
  const latestFirst = [seat, ...savedSeats().filter((other) => !isSameSeat(other, seat))];
  write(
    'seats',
    latestFirst.filter((one) => room[kindOf(one)]-- > 0),
  );
  write('seat', seat, 'sessionStorage');
}

/** @param {Seat} seat */
export function forgetSeat(seat) {
  const differs = (/** @type {Seat} */ other) => other.token !== seat.token || other.hostToken !== seat.hostToken;
  write('seats', savedSeats().filter(differs));
  const own = tabsSeat();
  if (own && !differs(own)) write('seat', null, 'sessionStorage');
}

const leftSeats = () => read('left', /** @type {Seat[]} */ ([]));

/**
 * Returns the seats that this browser has left at a table, latest first. Joining with one's token brings its player
 * back.
 */
export const leftSeatsAt = (/** @type {string} */ code) => leftSeats().filter((seat) => seat.code === code);

/**
 * Forgets a seat, but keeps the token with which its player can come back.
 * @param {Seat} seat
 */
export function rememberLeaving(seat) {
  const { code, token, player, name, practice, match } = seat;
  forgetSeat(seat);
  if (!token || practice || match) return;
  const others = leftSeats().filter((other) => !isSameSeat(other, seat));
  write('left', [{ code, token, player, name }, ...others].slice(0, LEFT_SEATS_KEPT));
}

/** @param {Seat} seat */
export const forgetLeaving = (seat) =>
  write(
    'left',
    leftSeats().filter((other) => !isSameSeat(other, seat)),
  );

/** @typedef {{ id: string, won: boolean }} Outcome */
/** @typedef {{ played: number, won: number, fastestMs?: number, outcomes?: Outcome[], latest?: Outcome }} Tally */

export const savedRecord = () => read('record', /** @type {Tally} */ ({ played: 0, won: 0 }));

/**
 * Counts a game in the player's record. A game that was counted before is replaced, so none is counted twice.
 * @param {Outcome} outcome
 */
export function recordGame(outcome) {
  // A record that version 1 saved has `latest` in place of `outcomes`.
  const { latest, outcomes = latest ? [latest] : [], ...record } = savedRecord();
  const earlier = outcomes.find(({ id }) => id === outcome.id);
  if (earlier?.won === outcome.won) return;
  write('record', {
    ...record,
    played: record.played + (earlier ? 0 : 1),
    won: record.won + Number(outcome.won) - Number(earlier?.won ?? false),
    outcomes: [outcome, ...outcomes.filter((other) => other !== earlier)].slice(0, OUTCOMES_KEPT),
  });
}

/** @param {number} ms */
export function recordReaction(ms) {
  const record = savedRecord();
  write('record', { ...record, fastestMs: Math.min(ms, record.fastestMs ?? ms) });
}
