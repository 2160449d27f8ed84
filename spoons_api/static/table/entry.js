// The ways to a table: opening one, or joining one.

import { request } from '../connection.js';
import { pathOf, savedOptions, saveOptions, saveSeat, seatAt } from '../storage.js';
import { navigate, notify } from '../ui/shell.js';
import { problemText } from '../ui/words.js';

export const MODES = {
  screen: { label: 'Spoons, all on screen', options: { spoons: 'screen', cards: 'screen' } },
  real: { label: 'Real spoons, cards on phones', options: { spoons: 'table', cards: 'screen', peek: false } },
  score: { label: 'Real spoons and real cards', options: { spoons: 'table', cards: 'table', peek: false } },
  spit: { label: 'Spit, for two' },
};

export const roomCode = (typed) => typed.toUpperCase().replace(/[^A-Z0-9]/g, '');

export function modeOf({ game, options }) {
  if (game === 'spit') return 'spit';
  return options.cards === 'table' ? 'score' : options.spoons === 'table' ? 'real' : 'screen';
}

/** The saved options, as the body that opens or changes a table. */
export function setupFor(mode) {
  const { preset, spoons, spit, pace } = savedOptions();
  if (mode === 'spit') return { game: 'spit', options: { ...spit, ...pace } };
  const options = { ...spoons, ...pace, ...MODES[mode].options };
  if (options.peek) options.passing_stops = false;
  return { game: 'spoons', preset, options };
}

let entering = false;

async function enter(findSeat) {
  if (entering) return;
  entering = true;
  try {
    const seat = await findSeat();
    saveSeat(seat);
    navigate(pathOf(seat), { replace: location.pathname !== '/' });
  } catch (error) {
    notify(problemText(error));
  } finally {
    entering = false;
  }
}

async function open(body, practice) {
  const opened = await request('POST', '/v1/tables', { body });
  return { code: opened.table.id, hostToken: opened.host_token, token: opened.token, practice };
}

export function practise(mode) {
  const { name, computers, level } = savedOptions();
  const bots = Array(mode === 'spit' ? 1 : computers).fill(level);
  return enter(() => open({ ...setupFor(mode), name: name || 'You', bots, start: true }, true));
}

export const host = (mode) => enter(() => open(setupFor(mode), false));

export function join(code, name) {
  return enter(async () => {
    const held = seatAt(pathOf({ code }));
    if (held?.name === name) return held;
    const { token } = await request('POST', `/v1/tables/${code}/players`, { body: { name } });
    saveOptions({ name });
    return { code, token, name };
  });
}

export function reclaim(code, token) {
  return enter(async () => {
    await request('GET', `/v1/tables/${code}/hand`, { token });
    return { code, token };
  });
}
