// spoons-api as a client meets it: the default SQLite store, and the whole view with every update.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import WebSocket from 'ws';

export const SPOONS = process.env.SPOONS ?? 'spoons';
const MOVES = new Set(['card_drawn', 'card_passed']);
const DEALS = new Set(['round_ended', 'round_dealt']); // A stalled round is dealt again at once.

/** A build is a `spoons` program, or a checkout to run in the environment of ours. */
export function program(build = fileURLToPath(new URL('../../..', import.meta.url))) {
  return ['env', 'SPOONS_RATE_LIMITS=off', ...(statSync(build).isDirectory() ? [`PYTHONPATH=${build}`, SPOONS] : [build])];
}

export const command = ({ port, dir }, build) => [
  ...program(build), 'serve', '--port', port, '--store', `sqlite:///${join(dir, 'spoons.db')}`,
];

async function post(url, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const answer = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${url}: ${answer.status} ${await answer.text()}`);
  return answer.json();
}

async function sit(url, { player, token }, hello, tell) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/stream`);
  let you;
  const update = (ack) => tell({ hand: you.hand, canDraw: you.can.includes('draw'), ack });
  socket.on('error', () => {}); // A lost socket shows as a stalled table.
  socket.on('message', (data) => {
    const frame = JSON.parse(data);
    you = (frame.table ?? frame.changes)?.you ?? you;
    if (frame.type === 'snapshot') update(null);
    if (frame.type === 'reply') update(!frame.error);
    for (const { type, player: mover } of frame.events ?? []) {
      if (DEALS.has(type) || (MOVES.has(type) && mover !== player)) update(null);
    }
  });
  await once(socket, 'open');
  const send = (frame) => socket.send(JSON.stringify(frame));
  send({ type: 'hello', token, ...hello });
  return { draw: () => send({ type: 'draw' }), pass: (card) => send({ type: 'pass', card }) };
}

export async function startTable(port) {
  const tables = `http://127.0.0.1:${port}/v1/tables`;
  const made = await post(tables, { options: { pickup: 'manual', next_round_ms: 0, idle_ms: 600000 } });
  const url = `${tables}/${made.table.id}`;
  const players = [];
  for (const name of ['North', 'East', 'South', 'West']) players.push(await post(`${url}/players`, { name }));
  await post(`${url}/start`, {}, made.host_token);
  return { url, players };
}

export async function openTable(port, onUpdate, { hello, onOpened } = {}) {
  const { url, players } = await startTable(port);
  onOpened?.(url);
  return Promise.all(players.map((player, seat) => sit(url, player, hello, (update) => onUpdate(seat, update))));
}
