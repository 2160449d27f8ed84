// spoons-api as a browser meets it: default settings, a compressed socket, and only the changes to each view.
// Each table plays from a loopback address of its own, so that the limits on one address can stay on.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import WebSocket from 'ws';
import '../deflate.mjs';

export const SPOONS = process.env.SPOONS ?? 'spoons';
const MOVES = new Set(['card_drawn', 'card_passed']);
const DEALS = new Set(['round_ended', 'round_dealt']); // A stalled round is dealt again at once.

/** A build is a `spoons` program, or a checkout to run in the environment of ours. */
export function program(build = fileURLToPath(new URL('../../..', import.meta.url))) {
  const raised = 'SPOONS_TOKEN_RATE=100000'; // Every move is still counted, but a seat may play flat out.
  return ['env', raised, ...(statSync(build).isDirectory() ? [`PYTHONPATH=${build}`, SPOONS] : [build])];
}

export const command = ({ port, dir }, build) => [
  ...program(build), 'serve', '--port', port, '--store', `sqlite:///${join(dir, 'spoons.db')}`,
];

let addresses = 0;
export const newAddress = () => `127.1.${Math.floor(++addresses / 250) % 250}.${1 + (addresses % 250)}`;

async function postFrom(localAddress, url, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const sent = request(url, { method: 'POST', agent: false, headers, localAddress }).end(JSON.stringify(body));
  const [answer] = await once(sent, 'response');
  const answered = await json(answer);
  if (answer.statusCode >= 300) throw new Error(`${url}: ${answer.statusCode} ${answered.detail}`);
  return answered;
}

async function sit(url, { player, token }, hello, options, tell) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/stream`, options);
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
  send({ type: 'hello', token, views: 'changes', ...hello });
  return { draw: () => send({ type: 'draw' }), pass: (card) => send({ type: 'pass', card }) };
}

export async function startTable(port) {
  const localAddress = newAddress();
  const post = (...what) => postFrom(localAddress, ...what);
  const tables = `http://127.0.0.1:${port}/v1/tables`;
  const made = await post(tables, { options: { pickup: 'manual', next_round_ms: 0, idle_ms: 600000 } });
  const url = `${tables}/${made.table.id}`;
  const players = [];
  for (const name of ['North', 'East', 'South', 'West']) players.push(await post(`${url}/players`, { name }));
  await post(`${url}/start`, {}, made.host_token);
  return { url, players, localAddress };
}

export async function openTable(port, onUpdate, { hello, onOpened, compress = true } = {}) {
  const { url, players, localAddress } = await startTable(port);
  const options = { localAddress, perMessageDeflate: compress && { threshold: 0 } }; // A browser compresses every message.
  onOpened?.(url);
  return Promise.all(players.map((player, seat) => sit(url, player, hello, options, (update) => onUpdate(seat, update))));
}
