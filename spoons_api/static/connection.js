// A connection to a spoons-api table, for browsers and Node. No dependencies.
// Generated from clients/js/src by `make generated`.

// The global object, with every member optional, since Node and workers lack `document`, `location` and others.
const page = globalThis;

/** Returns the server's HTTP address, with no slash at its end. In a page, `server` may be relative. */
function serverUrl(server) {
  let url;
  try {
    url = new URL(`${server.replace(/^ws(s?):/, 'http$1:').replace(/\/$/, '')}/`, page.location?.href);
  } catch {
    // A clearer error is thrown below.
  }
  // React Native's `URL` has `href`, but in many versions no `protocol`.
  if (url && /^https?:\/\//.test(url.href)) return url.href.slice(0, -1);
  throw new TypeError(`\`server\` must be an address like http://127.0.0.1:8000, not ${JSON.stringify(server)}.`);
}

/** Escapes a room code or an id for a path. One that would lead to another route, such as `..`, becomes `-`, a 404. */
function segment(name) {
  if (name && typeof name === 'object')
    throw new TypeError('Give a room code or an id, such as `table.id`, not an object.');
  return /^\.*$|\//.test(String(name)) ? '-' : encodeURIComponent(name);
}

function withQuery(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const pairs = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${url}?${pairs.join('&')}` : url;
}

/** A refusal by the server, or the end of a connection. */
class ApiError extends Error {
  constructor(problem) {
    super(problem.detail);
    this.name = 'ApiError';
    this.code = problem.code;
    this.problem = problem;
  }
}

// Generated from openapi.yaml by `make generated`.

/** The phases of a round during which a race is on. */
const RACE_PHASES = ['scramble', 'slap'];

/** The moves that enter a race. */
const PRESSES = ['grab', 'slap'];

/** The frames that take no `round`. */
const OF_NO_ROUND = ['hello', 'ping', 'say'];

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const SILENCE_MS = 12_000; // Two missed heartbeats.

function isPassing(status) {
  return status === 429 || status === 502 || status === 503 || status === 504;
}

// Returns a random idempotency key. `Math.random` will not do, since whoever guesses a join's key gets its token.
// `crypto.randomUUID` is missing on plain http, which is how phones reach `spoons serve --lan`.
function newKey() {
  if (typeof crypto === 'undefined' || !crypto.getRandomValues) {
    throw new TypeError(
      'spoons-api-client needs `crypto.getRandomValues`. In React Native, install react-native-get-random-values, ' +
        "and put `import 'react-native-get-random-values'` first in your app.",
    );
  }
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

// Returns the wait before a retry. It is jittered, so that clients do not all return to a restarted server at once.
function backoffMs(failures, longestMs = LONGEST_RETRY_MS) {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
}

/** Resolves after `ms`, or as soon as `signal` aborts. */
function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(finish, ms);
    signal?.addEventListener('abort', finish);
    function finish() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    }
  });
}

const BEFORE_ANY_ROUND = 0;

/** Whether a chat message was refused by the rate limit. It is not retried, since it would be stale when it arrived. */
function isChatLimit({ frame }, problem) {
  return frame.type === 'say' && problem.status === 429;
}

/** Whether this is a press (a grab or a slap) made before the first view. It is held until its round is known. */
function lacksRound({ frame }) {
  return PRESSES.includes(frame.type) && frame.round === undefined;
}

/** Creates the list of moves and chat messages that have no answer yet, whether or not they have been sent. */
function createOutbox(onUnanswered) {
  const waiting = new Map();
  let lastId = 0;
  let round;
  let roundOfPress;
  let raceShownAt;

  function frameFor(move) {
    const { key = newKey() } = move;
    const frame = { ...move, key, id: ++lastId };
    if (!OF_NO_ROUND.includes(move.type)) frame.round ??= PRESSES.includes(move.type) ? roundOfPress : round;
    if (PRESSES.includes(move.type) && raceShownAt !== undefined) {
      frame.reaction_ms ??= Math.round(performance.now() - raceShownAt);
    }
    return frame;
  }

  function announce({ type }) {
    if (type !== 'say') onUnanswered(Object.freeze([...waiting.values()].filter((move) => move.type !== 'say')));
  }

  return {
    all: () => [...waiting.keys()],

    /**
     * Notes the round that the player is shown, and when a race began, for the next move's `round` and `reaction_ms`.
     */
    see(view) {
      const racing = view.round !== null && 'phase' in view.round && RACE_PHASES.includes(view.round.phase);
      if (!racing || view.round?.number !== round) raceShownAt = undefined;
      if (racing) raceShownAt ??= performance.now();
      round = view.round?.number;
      roundOfPress = round ?? BEFORE_ANY_ROUND;
      for (const { frame } of [...waiting.keys()].filter(lacksRound)) frame.round = roundOfPress;
    },

    add(move, send) {
      return new Promise((resolve, reject) => {
        const outgoing = {
          frame: frameFor(move),
          resolve: (result) => settle(() => resolve(result)),
          reject: (problem) => settle(() => reject(new ApiError(problem))),
        };
        function settle(answer) {
          if (!waiting.delete(outgoing)) return;
          answer();
          announce(move);
        }
        JSON.stringify(move); // Throws now if the move cannot be serialised, and not at every reconnect.
        waiting.set(outgoing, move);
        send(outgoing);
        announce(move);
      });
    },
  };
}

const REQUEST_ATTEMPTS = 7;
const REQUEST_TIMEOUT_MS = 40_000; // Longer than the longest poll.

/** Makes one HTTP request, and resolves with its answer or its problem. It never rejects. */
async function exchange(call) {
  const { method, url, token, body, key, read = 'json', timeoutMs = REQUEST_TIMEOUT_MS, signal } = call;
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers['Content-Type'] = 'application/json';
  if (key) headers['Idempotency-Key'] = key;
  const init = { method, headers, body: body && JSON.stringify(body) };
  try {
    // Check the arguments first: `fetch` rejects a bad URL or header just as it does a network fault.
    new Request(url, init);
  } catch (error) {
    return { problem: { code: 'unreachable', detail: `This cannot be sent. ${String(error)}` }, mayPass: false };
  }

  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, timeoutMs);
  signal?.addEventListener('abort', giveUp);
  let response;
  try {
    response = await fetch(url, { ...init, signal: attempt.signal });
    if (!response.ok) return { problem: await problemIn(response), mayPass: isPassing(response.status) };
    return { answer: response.status === 204 ? null : await response[read]() };
  } catch {
    const isOtherKind = read === 'json' && response?.headers.get('Content-Type')?.includes('json') === false;
    const detail = isOtherKind ? `The answer from ${url} is not JSON.` : 'The server gave no usable answer.';
    return { problem: { code: 'unreachable', detail, status: response?.status }, mayPass: !isOtherKind };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

/** Reads the problem in an error answer. For a proxy's error page, which has none, it makes one from the status. */
async function problemIn(response) {
  const { status } = response;
  const body = await response.json().catch(() => null);
  if (typeof body?.code === 'string' && typeof body.detail === 'string') return body;
  return { code: 'unreachable', status, detail: `The server answered ${status}, and not with the API's JSON.` };
}

function retryMs(problem, failures) {
  return (problem.retry_after ?? 0) * 1000 || backoffMs(failures);
}

async function callWithRetries(call) {
  const key = call.key ?? (call.method === 'GET' ? undefined : newKey());
  for (let attempt = 1; ; attempt++) {
    const tried = await exchange({ ...call, key });
    if (!tried.problem) return tried.answer;
    const waitMs = retryMs(tried.problem, attempt - 1);
    if (!tried.mayPass || attempt === REQUEST_ATTEMPTS || waitMs > LONGEST_RETRY_MS) throw new ApiError(tried.problem);
    await pause(waitMs);
  }
}

/**
 * Makes an HTTP call, and resolves with its JSON answer (null for a 204). It is tried up to seven times while the
 * server is unreachable or busy, under one idempotency key, so that a command takes effect once. Give the `key` to
 * repeat a command safely later, as after a reload.
 */
function request(method, url, { token, body, key } = {}) {
  return callWithRetries({ method: method.toUpperCase(), url, token, body, key });
}

const POLL_SECONDS = 20; // Many proxies cut a request off at 30.
const SHORT_POLL_MS = 500;
const FINAL_CODES = ['bad_token', 'no_such_table', 'not_found'];
const CANNOT_RESUME = ['too_far_behind', 'invalid'];

/** Follows the table by long polls, and makes moves by HTTP. */
function startPolling(follower) {
  const link = { transport: 'polling', send, wake, stop };
  const { url, token } = follower;
  const moving = new AbortController();
  const posted = new WeakSet();
  let following = new AbortController();
  let lastMove = Promise.resolve();
  let lastSaid = Promise.resolve();
  let answered = [];

  async function follow(signal) {
    let needsView = follower.after === undefined;
    let inTouch = false;
    let failures = 0;
    let cutShort = 0;
    let nextPoll;
    while (!signal.aborted) {
      const askedAt = Date.now();
      const wait = inTouch ? POLL_SECONDS : 0;
      const read = await (nextPoll ?? (needsView ? readView(signal) : readEvents(follower.after, wait, signal)));
      nextPoll = undefined;
      if (signal.aborted) return;
      if (read.problem) {
        const { problem } = read;
        if (FINAL_CODES.includes(problem.code)) return follower.end(problem);
        // The server cannot resume from our `seq`, which is too old or was lost by the store. So read the view again.
        if (!needsView && CANNOT_RESUME.includes(problem.code)) needsView = true;
        else {
          if (problem.status !== 429) tell(() => follower.offline(link, problem));
          inTouch = false;
          await pause(retryMs(problem, failures++), signal);
        }
        continue;
      }
      const { table, events, presence } = read.answer;
      if (events.length > 0) {
        // Start the next poll before drawing, since the server measures our round trip as the time until that poll.
        nextPoll = readEvents(table.seq, POLL_SECONDS, signal);
        await pause(0, signal);
        if (signal.aborted) return;
      }
      const isNews = !inTouch || needsView || events.length > 0;
      tell(() => follower.online(link));
      if (isNews) tell(() => follower.update(table, events));
      if (presence) tell(() => follower.presence(presence));
      tell(resolveShown);
      // A view comes without presence, so the first poll after one does not wait.
      inTouch = !(needsView && follower.wantsPresence);
      needsView = false;
      failures = 0;
      // If a token has too many polls open, each new one ends an older one. Pause, so that they do not loop.
      cutShort = !isNews && Date.now() - askedAt < SHORT_POLL_MS ? cutShort + 1 : 0;
      if (cutShort > 1) await pause(SHORT_POLL_MS, signal);
    }
  }

  async function readView(signal) {
    const read = await exchange({ method: 'GET', url, token, timeoutMs: SILENCE_MS, signal });
    return read.problem ? read : { answer: { table: read.answer, seq: read.answer.seq, events: [] } };
  }

  // Reads pages of events until they catch up with the view, which is the newest on every page.
  async function readEvents(after, wait, signal) {
    const earlier = [];
    for (;;) {
      const address = withQuery(`${url}/events`, { after, wait, presence: follower.wantsPresence || undefined });
      const timeoutMs = wait * 1000 + SILENCE_MS;
      const read = await exchange({ method: 'GET', url: address, token, timeoutMs, signal });
      if (read.problem) return read;
      earlier.push(...read.answer.events);
      after = read.answer.seq;
      if (after >= read.answer.table.seq) return { answer: { ...read.answer, events: earlier } };
    }
  }

  // Calls one of the caller's handlers. An error in it is thrown again outside the loop, so that polling goes on.
  function tell(news) {
    try {
      if (!moving.signal.aborted) news();
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }

  // Posts moves one at a time, and chat too, since requests can overtake each other. A press in a race goes at once.
  function send(outgoing) {
    if (posted.has(outgoing)) return;
    posted.add(outgoing);
    if (outgoing.frame.reaction_ms !== undefined) void post(outgoing);
    else if (outgoing.frame.type === 'say') lastSaid = lastSaid.then(() => post(outgoing));
    else lastMove = lastMove.then(() => post(outgoing));
  }

  async function post(outgoing) {
    const { type, key, ...fields } = outgoing.frame;
    const { signal } = moving;
    const call = { method: 'POST', url: `${url}/${encodeURIComponent(type)}`, body: { ...fields, id: undefined } };
    for (let failures = 0; !signal.aborted; failures++) {
      const tried = await exchange({ ...call, token, key, timeoutMs: SILENCE_MS, signal });
      if (!tried.problem) {
        answered.push({ outgoing, result: tried.answer.result, seq: tried.answer.table.seq });
        return tell(resolveShown);
      }
      const { problem, mayPass } = tried;
      if (!mayPass || isChatLimit(outgoing, problem)) return tell(() => outgoing.reject(problem));
      await pause(retryMs(problem, failures), signal);
    }
  }

  // Resolves the answered moves whose events have been delivered. Events come by the poll, not with a move's answer.
  function resolveShown() {
    const shown = answered.filter(({ seq }) => seq <= (follower.after ?? 0));
    answered = answered.filter((move) => !shown.includes(move));
    for (const { outgoing, result } of shown) outgoing.resolve(result);
  }

  function wake() {
    following.abort();
    following = new AbortController();
    void follow(following.signal);
  }

  function stop() {
    following.abort();
    moving.abort();
  }

  void follow(following.signal);
  return link;
}

const PING_MS = 2000;
const BLOCKED_AFTER_MS = 3000;
const LONGEST_RETRY_WHILE_POLLING_MS = 15_000;
const OVER_A_LIMIT = 4429;
const LOST = { code: 'unreachable', detail: 'The connection to the server was lost.' };
const PASSING_CLOSES = {
  1011: { code: 'internal_error', status: 500, detail: 'The server met a fault.' },
  1012: { code: 'restarting', detail: 'The server is restarting.' },
  1013: { code: 'store_unavailable', status: 503, detail: 'The server cannot serve the table just now.' },
  4408: { code: 'unreachable', detail: 'This connection fell too far behind the table.' },
  [OVER_A_LIMIT]: { code: 'rate_limited', status: 429, detail: 'This device is over one of the limits.' },
};
const FINAL_CLOSES = {
  1009: { code: 'too_large', detail: 'A move was larger than the server takes.' },
  4401: { code: 'bad_token', detail: 'The token is wrong, or was withdrawn.' },
  4403: { code: 'origin_not_allowed', detail: 'The server does not take connections from this origin.' },
  4404: { code: 'no_such_table', detail: 'The table is closed, or never existed.' },
  4409: { code: 'evicted', detail: 'Newer connections with the same token replaced this one.' },
};

/** Keeps a WebSocket to the table, opening another whenever one is lost. */
function keepSocket(follower, { Socket, views, onBlocked, isPolling }) {
  const link = { transport: 'socket', send, wake, stop: drop };
  const sent = new Map();
  let socket;
  let heard = false;
  let askedAfter;
  let lastView;
  let failures = 0;
  let timer;

  function setTimer(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    drop();
    setTimer(suspectBlock, BLOCKED_AFTER_MS);
    try {
      socket = new Socket(`${follower.url.replace(/^http/, 'ws')}/stream`);
    } catch {
      return setTimer(lose, 0); // A page's security policy may forbid sockets.
    }
    const opened = socket;
    // Each handler checks that its socket is still the current one, since a dropped socket can still fire events.
    opened.onopen = () => socket === opened && opened.send(hello());
    opened.onmessage = ({ data }) => socket === opened && hear(JSON.parse(data));
    opened.onclose = ({ code }) => socket === opened && lose(code);
    opened.onerror = () => socket === opened && lose(); // In Node 22, no close follows a failed handshake.
  }

  function hello() {
    const { token, after, wantsPresence } = follower;
    askedAfter = after;
    return JSON.stringify({ type: 'hello', token, after, views, presence: wantsPresence || undefined });
  }

  // Starts polling while the socket is still connecting, since some firewalls neither refuse a socket nor pass it.
  function suspectBlock() {
    setTimer(lose, SILENCE_MS - BLOCKED_AFTER_MS);
    onBlocked();
  }

  function drop() {
    const dropped = socket;
    socket = lastView = undefined;
    heard = false;
    sent.clear();
    clearTimeout(timer);
    dropped?.close();
  }

  function lose(code = 1006) {
    const final = FINAL_CLOSES[code];
    if (final) return follower.end(final);
    if (!heard && !PASSING_CLOSES[code]) onBlocked();
    drop();
    const longestMs = isPolling() ? LONGEST_RETRY_WHILE_POLLING_MS : LONGEST_RETRY_MS;
    setTimer(open, backoffMs(failures++, longestMs) + (code === OVER_A_LIMIT ? LONGEST_RETRY_MS : 0));
    follower.offline(link, PASSING_CLOSES[code] ?? LOST);
  }

  function hear(frame) {
    setTimer(lose, SILENCE_MS);
    if (!heard) {
      // Polls have brought events since the hello, so this snapshot could skip or repeat some. Open a new socket.
      if (frame.type === 'snapshot' && follower.after !== askedAfter) return open();
      heard = true;
      failures = 0;
      follower.online(link);
      if (!socket) return;
    }
    if (frame.type === 'reply') settle(frame);
    else if (frame.type === 'presence') follower.presence(frame.presence);
    else if (frame.type === 'snapshot') follower.update((lastView = frame.table), []);
    else if (frame.type === 'events') advance(frame.table ?? { ...lastView, ...frame.changes }, frame.events);
  }

  // Passes on a frame's view and events, less the events that polls have already delivered.
  function advance(view, events) {
    lastView = view;
    const had = follower.after ?? 0;
    const news = events.filter(({ seq }) => seq > had);
    if (view.seq >= had) follower.update(view, news);
  }

  function send(outgoing) {
    sent.set(outgoing.frame.id, outgoing);
    socket?.send(JSON.stringify(outgoing.frame));
  }

  function settle({ id, result, error }) {
    const outgoing = sent.get(id);
    if (!outgoing) return;
    sent.delete(id);
    if (!error) outgoing.resolve(result);
    else if (!isPassing(error.status) || isChatLimit(outgoing, error)) outgoing.reject(error);
    else {
      const refusedOn = socket; // After a reconnect, the outbox sends the move again, so this timer must not.
      setTimeout(() => socket === refusedOn && send(outgoing), (error.retry_after ?? 1) * 1000);
    }
  }

  // Reconnects at once, or pings the open socket, since a phone that wakes may hold a dead socket that looks open.
  function wake() {
    if (!socket) open();
    else if (heard) {
      socket.send('{"type":"ping"}');
      setTimer(lose, PING_MS);
    }
  }

  open();
  return link;
}

/** Follows a table and makes moves at it: over a WebSocket where one gets through, and otherwise over HTTP. */
function connect(options) {
  const { onUpdate, onStatus, onTrouble, onPresence, onUnanswered, onTransport } = options;
  const Socket = options.WebSocket ?? page.WebSocket;
  let socket;
  let polling;
  let inUse;
  let status;
  let transport;
  let trouble;
  let lastPresence;
  let unanswered = Object.freeze([]);
  let closedWith;

  const outbox = createOutbox((moves) => {
    unanswered = moves;
    onUnanswered?.(unanswered);
  });

  const follower = {
    url: `${serverUrl(options.server)}/v1/tables/${segment(options.table)}`,
    token: options.token?.trim(),
    after: Number.isInteger(options.after) && Number(options.after) >= 0 ? options.after : undefined,
    wantsPresence: Boolean(onPresence),
    online(link) {
      if (link === inUse) return;
      inUse = link;
      if (link === socket) stopPolling();
      outbox.all().forEach(send);
      if (transport !== link.transport) {
        transport = link.transport;
        onTransport?.(transport);
      }
      setTrouble(undefined);
      setStatus('online');
    },
    offline(link, problem) {
      if (polling && link !== polling) return;
      inUse = undefined;
      setTrouble(problem);
      setStatus('offline');
    },
    update(view, events) {
      follower.after = view.seq;
      const early = outbox.all().filter(lacksRound);
      outbox.see(view);
      early.forEach(send);
      onUpdate?.(view, events);
    },
    presence(presence) {
      const text = JSON.stringify(presence);
      if (text === lastPresence) return;
      lastPresence = text;
      onPresence?.(presence);
    },
    end,
  };

  function send(outgoing) {
    if (!lacksRound(outgoing)) inUse?.send(outgoing);
  }

  function setStatus(next, error) {
    if (status === next || status === 'closed') return;
    status = next;
    onStatus?.(next, error);
  }

  function setTrouble(next) {
    if (closedWith || (next?.code === trouble?.code && next?.status === trouble?.status)) return;
    trouble = next;
    onTrouble?.(next ? new ApiError(next) : null);
  }

  function poll() {
    polling ??= startPolling(follower);
  }

  function stopPolling() {
    polling?.stop();
    polling = undefined;
  }

  function wake() {
    if (page.document?.hidden) return;
    socket?.wake();
    polling?.wake();
  }

  function end(problem) {
    if (closedWith) return;
    closedWith = problem;
    socket?.stop();
    stopPolling();
    page.removeEventListener?.('online', wake);
    page.document?.removeEventListener('visibilitychange', wake);
    for (const outgoing of outbox.all()) outgoing.reject(problem);
    setStatus('closed', new ApiError(problem));
  }

  function move(type, fields) {
    if (closedWith) return Promise.reject(new ApiError(closedWith));
    if (typeof type !== 'string' || typeof fields === 'string') {
      const detail = "Give a move's type, and then its fields: `move('pass', { card: 'KD' })`.";
      return Promise.reject(new ApiError({ code: 'invalid', status: 422, detail }));
    }
    return outbox.add({ ...fields, type }, send);
  }

  if (Socket) {
    const isPolling = () => inUse?.transport === 'polling';
    const views = options.views === 'whole' ? undefined : 'changes';
    socket = keepSocket(follower, { Socket, views, onBlocked: poll, isPolling });
  } else poll();
  page.addEventListener?.('online', wake);
  page.document?.addEventListener('visibilitychange', wake);

  return {
    move,
    say: (text) => move('say', { text }),
    close: () => end({ code: 'closed', detail: 'The connection was closed.' }),
    get unanswered() {
      return unanswered;
    },
  };
}

export { ApiError, connect, request };
