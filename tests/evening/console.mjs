// Runs the web client's own outbox for consoles.py, which is its browser's storage, its network and its host.
// Each line of input is an order, and is answered with one line: the state of that console once it has come to rest.

import { createInterface } from 'node:readline';
import { setImmediate as rest } from 'node:timers/promises';
import { ApiError } from '../../spoons_api/static/connection.js';
import { waysToApply } from '../../spoons_api/static/console/taps.js';
import { Outbox } from '../../spoons_api/static/console/outbox.js';

// No try comes by itself, so that an evening depends on its seed alone. The test orders each one.
globalThis.setTimeout = () => 0;

const browsers = {};
const pages = {};

function open({ page: name, browser }) {
  const page = (pages[name] = { browser });
  page.outbox = new Outbox('TABLE', {
    load: () => JSON.parse(browsers[browser] ?? '[]'),
    save: (tables) => (browsers[browser] = JSON.stringify(tables)),
    changed: () => {},
    request: (method, path, body, key) =>
      new Promise((resolve, reject) => (page.waiting = { call: { method, path, body, key }, resolve, reject })),
  });
}

function answer(page, { body, problem }) {
  const { resolve, reject } = page.waiting;
  page.waiting = null;
  if (problem) reject(new ApiError(problem));
  else resolve(body);
}

const ORDERS = {
  answer,
  see: ({ outbox }, { view, events }) => outbox.see(view, events),
  send: ({ outbox }) => void outbox.send(),
  reload: ({ outbox }) => outbox.reload(),
  deal: ({ outbox }) => outbox.deal(outbox.expected.tally),
  report: ({ outbox }, { round, outcome }) => outbox.report(outbox.expected.tally, round, outcome),
  apply: ({ outbox }, { way }) => outbox.apply(way),
  letGo: ({ outbox }, { taps }) => outbox.letGo(taps),
};

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.do === 'open') open(order);
  else ORDERS[order.do](pages[order.page], order);
  await rest();
  const { outbox, waiting } = pages[order.page];
  const { tally, listed } = outbox.expected ?? {};
  const ways = listed?.length ? waysToApply(outbox.expected) : null;
  console.log(JSON.stringify({ tally, listed, ways, taps: outbox.taps, call: waiting?.call ?? null }));
}
