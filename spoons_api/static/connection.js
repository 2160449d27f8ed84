// A connection to a spoons-api table, for browsers and Node. No dependencies. connection.d.ts describes it.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const REQUEST_ATTEMPTS = 7;
const REQUEST_TIMEOUT_MS = 40_000; // Longer than the longest poll.
const SILENCE_MS = 12_000; // Two missed heartbeats.
const PING_MS = 2000;
const OVER_A_LIMIT = 4429;
const FINAL_CLOSES = {
  1009: ['too_large', 'A move was larger than the server takes.'],
  4401: ['bad_token', 'The token is wrong, or was withdrawn.'],
  4403: ['origin_not_allowed', 'The server does not take connections from this origin.'],
  4404: ['no_such_table', 'The table is closed, or never existed.'],
  4409: ['evicted', 'Newer connections with the same token replaced this one.'],
};
const PASSING_FAULTS = [429, 502, 503, 504];
const RACE_PHASES = ['scramble', 'slap'];
const PRESSES = ['grab', 'slap'];

export class ApiError extends Error {
  constructor(problem) {
    super(problem.detail);
    this.name = 'ApiError';
    this.code = problem.code;
    this.problem = problem;
  }
}

// crypto.randomUUID is missing on plain http, which is how phones reach `spoons serve --lan`.
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

// Jittered, so that a restarted server does not meet all its clients at once.
function backoffMs(failures) {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
}

async function exchange(url, init) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), REQUEST_TIMEOUT_MS);
  let response;
  try {
    response = await fetch(url, { ...init, signal: abort.signal });
    const answer = response.status === 204 ? null : await response.json();
    return response.ok ? { answer } : { problem: answer, mayPass: PASSING_FAULTS.includes(response.status) };
  } catch {
    const problem = { code: 'unreachable', detail: 'The server gave no usable answer.', status: response?.status };
    return { problem, mayPass: !response || response.ok || PASSING_FAULTS.includes(response.status) };
  } finally {
    clearTimeout(timer);
  }
}

export async function request(method, url, { token, body } = {}) {
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers['Content-Type'] = 'application/json';
  if (method.toUpperCase() !== 'GET') headers['Idempotency-Key'] = newKey();
  for (let attempt = 1; ; attempt++) {
    const { answer, problem, mayPass } = await exchange(url, { method, headers, body: body && JSON.stringify(body) });
    if (!problem) return answer;
    const askedMs = (problem.retry_after ?? 0) * 1000;
    if (!mayPass || attempt === REQUEST_ATTEMPTS || askedMs > LONGEST_RETRY_MS) throw new ApiError(problem);
    await new Promise((resolve) => setTimeout(resolve, askedMs || backoffMs(attempt - 1)));
  }
}

export function connect({ server, table, token, after, onUpdate, onStatus, WebSocket = globalThis.WebSocket }) {
  if (!WebSocket) throw new TypeError('There is no global WebSocket here. Pass a class as the `WebSocket` option.');
  const url = `${server.replace(/^http/, 'ws').replace(/\/$/, '')}/v1/tables/${encodeURIComponent(table)}/stream`;
  const unanswered = new Map();
  let socket = null;
  let status = null;
  let timer = null;
  let failures = 0;
  let lastId = 0;
  let round = null;
  let raceShownAt = null;
  let closedWith = null;

  function setTimer(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function setStatus(next, error) {
    if (status === next) return;
    status = next;
    onStatus?.(next, error);
  }

  function open() {
    const opened = (socket = new WebSocket(url));
    // A socket that was given up on may still speak.
    const whileCurrent = (handler) => (event) => socket === opened && handler(event);
    opened.onopen = whileCurrent(() => opened.send(JSON.stringify({ type: 'hello', token, after })));
    opened.onmessage = whileCurrent(({ data }) => hear(JSON.parse(data)));
    opened.onclose = whileCurrent(({ code }) => lose(code));
    opened.onerror = () => {}; // A close always follows, but Node's `ws` throws if nobody listens.
    setTimer(lose, SILENCE_MS);
  }

  function dropSocket() {
    const dropped = socket;
    socket = null;
    dropped?.close();
  }

  function lose(code) {
    if (code in FINAL_CLOSES) return end(...FINAL_CLOSES[code]);
    dropSocket();
    setTimer(open, backoffMs(failures++) + (code === OVER_A_LIMIT ? LONGEST_RETRY_MS : 0));
    setStatus('offline');
  }

  function end(code, detail) {
    if (closedWith) return;
    closedWith = new ApiError({ code, detail });
    clearTimeout(timer);
    dropSocket();
    globalThis.removeEventListener?.('online', wake);
    globalThis.document?.removeEventListener('visibilitychange', wake);
    for (const { reject } of unanswered.values()) reject(closedWith);
    unanswered.clear();
    setStatus('closed', closedWith);
  }

  function hear(frame) {
    setTimer(lose, SILENCE_MS);
    if (status !== 'online') {
      failures = 0;
      for (const { text } of unanswered.values()) socket.send(text);
      setStatus('online');
    }
    if (closedWith) return;
    if (frame.type === 'reply') settle(frame);
    else if (frame.table) update(frame.table, frame.events ?? []);
  }

  function update(view, events) {
    after = view.seq;
    const racing = RACE_PHASES.includes(view.round?.phase);
    if (!racing || view.round.number !== round) raceShownAt = null;
    if (racing) raceShownAt ??= performance.now();
    round = view.round?.number ?? null;
    onUpdate?.(view, events);
  }

  function settle({ id, result, error }) {
    const waiting = unanswered.get(id);
    if (!waiting) return;
    if (error && PASSING_FAULTS.includes(error.status)) {
      const refusedOn = socket; // A later socket sends it again by itself.
      setTimeout(() => socket === refusedOn && socket.send(waiting.text), (error.retry_after ?? 1) * 1000);
      return;
    }
    unanswered.delete(id);
    if (error) waiting.reject(new ApiError(error));
    else waiting.resolve(result);
  }

  // A phone that wakes may hold a dead socket that looks open.
  function wake() {
    if (globalThis.document?.hidden) return;
    if (!socket) open();
    else if (status === 'online') {
      socket.send('{"type":"ping"}');
      setTimer(lose, PING_MS);
    }
  }

  function move(type, fields = {}) {
    if (closedWith) return Promise.reject(closedWith);
    const frame = { key: newKey(), ...fields, type, id: ++lastId };
    if (round !== null && type !== 'back') frame.round ??= round;
    if (PRESSES.includes(type) && raceShownAt !== null) {
      frame.reaction_ms ??= Math.round(performance.now() - raceShownAt);
    }
    return new Promise((resolve, reject) => {
      const text = JSON.stringify(frame);
      unanswered.set(frame.id, { text, resolve, reject });
      if (status === 'online') socket.send(text);
    });
  }

  open();
  globalThis.addEventListener?.('online', wake);
  globalThis.document?.addEventListener('visibilitychange', wake);
  return { move, close: () => end('closed', 'The connection was closed.') };
}
