// What the browser remembers: options, seats and the player's record.

const SEATS_KEPT = 12;
const DEFAULT_OPTIONS = {
  name: '',
  sound: true,
  computers: 3,
  level: 'standard',
  preset: 'classic',
  spoons: { word: 'SPOONS', peek: false, late_join: true },
  spit: { wrap: true, spit_ms: 1500, max_rounds: null },
  pace: { idle_ms: 20000, next_round_ms: 3000 },
};

// Storage can be blocked or full. The game then still works until the page is closed.
const unsaved = new Map();

function read(name, fallback, area = 'localStorage') {
  if (unsaved.has(area + name)) return unsaved.get(area + name);
  try {
    return JSON.parse(window[area].getItem(`spoons.${name}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

function write(name, value, area = 'localStorage') {
  try {
    window[area].setItem(`spoons.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(area + name, value);
  }
}

export const savedOptions = () => ({ ...DEFAULT_OPTIONS, ...read('options', {}) });
export const saveOptions = (changes) => write('options', { ...savedOptions(), ...changes });

// A seat is `{ code, token, hostToken, practice }`, with one token or both.
export const pathOf = (seat) => `/join/${seat.code}${seat.hostToken ? '#host' : ''}`;
export const latestSeat = () => read('seats', [])[0];

// The tab's own seat comes first, so that several tabs of one browser can be several players.
export function seatAt(path) {
  return [read('seat', null, 'sessionStorage'), ...read('seats', [])].find((seat) => seat && pathOf(seat) === path);
}

export function saveSeat(seat) {
  const others = read('seats', []).filter((other) => pathOf(other) !== pathOf(seat));
  write('seats', [seat, ...others].slice(0, SEATS_KEPT));
  write('seat', seat, 'sessionStorage');
}

export function forgetSeat(seat) {
  const differs = (other) => pathOf(other) !== pathOf(seat) || other.token !== seat.token;
  write('seats', read('seats', []).filter(differs));
  write('seat', null, 'sessionStorage');
}

export const savedRecord = () => read('record', { played: 0, won: 0, fastestMs: null, latest: null });

/** The same game again replaces its earlier outcome: a reload counts nothing twice, and a correction counts. */
export function recordGame(id, won) {
  const record = savedRecord();
  const earlier = record.latest?.id === id ? record.latest : null;
  record.played += earlier ? 0 : 1;
  record.won += Number(won) - Number(earlier?.won ?? false);
  write('record', { ...record, latest: { id, won } });
}

export function recordReaction(ms) {
  const record = savedRecord();
  write('record', { ...record, fastestMs: Math.min(ms, record.fastestMs ?? ms) });
}
