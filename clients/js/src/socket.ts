import type { Fault } from './errors.js';
import type { ReplyFrame, ServerFrame } from './generated/schemas.js';
import type { Follower, Link, Outgoing } from './link.js';
import { isChatLimit } from './outbox.js';
import { backoffMs, isPassing, LONGEST_RETRY_MS, SILENCE_MS } from './retries.js';
import type { TableEvent, View } from './types.js';

const PING_MS = 2000;
const BLOCKED_AFTER_MS = 3000;
const LONGEST_RETRY_WHILE_POLLING_MS = 15_000;
const OVER_A_LIMIT = 4429;
const LOST: Fault = { code: 'unreachable', detail: 'The connection to the server was lost.' };
const PASSING_CLOSES: Record<number, Fault> = {
  1011: { code: 'internal_error', status: 500, detail: 'The server met a fault.' },
  1012: { code: 'restarting', detail: 'The server is restarting.' },
  1013: { code: 'store_unavailable', status: 503, detail: 'The server cannot serve the table just now.' },
  4408: { code: 'unreachable', detail: 'This connection fell too far behind the table.' },
  [OVER_A_LIMIT]: { code: 'rate_limited', status: 429, detail: 'This device is over one of the limits.' },
};
const FINAL_CLOSES: Record<number, Fault> = {
  1009: { code: 'too_large', detail: 'A move was larger than the server takes.' },
  4401: { code: 'bad_token', detail: 'The token is wrong, or was withdrawn.' },
  4403: { code: 'origin_not_allowed', detail: 'The server does not take connections from this origin.' },
  4404: { code: 'no_such_table', detail: 'The table is closed, or never existed.' },
  4409: { code: 'evicted', detail: 'Newer connections with the same token replaced this one.' },
};

interface SocketSettings {
  Socket: typeof WebSocket;
  views?: 'changes';
  /** Called when a socket fails to reach the server, so that the connection can fall back to polling. */
  onBlocked: () => void;
  isPolling: () => boolean;
}

/** Keeps a WebSocket to the table, opening another whenever one is lost. */
export function keepSocket(follower: Follower, { Socket, views, onBlocked, isPolling }: SocketSettings): Link {
  const link: Link = { transport: 'socket', send, wake, stop: drop };
  const sent = new Map<unknown, Outgoing>();
  let socket: WebSocket | undefined;
  let heard = false;
  let askedAfter: number | undefined;
  let lastView: View | undefined;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function setTimer(action: () => void, ms: number) {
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
    opened.onmessage = ({ data }: MessageEvent<string>) => socket === opened && hear(JSON.parse(data) as ServerFrame);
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

  function hear(frame: ServerFrame) {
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
    else if (frame.type === 'events') advance(frame.table ?? ({ ...lastView, ...frame.changes } as View), frame.events);
  }

  // Passes on a frame's view and events, less the events that polls have already delivered.
  function advance(view: View, events: TableEvent[]) {
    lastView = view;
    const had = follower.after ?? 0;
    const news = events.filter(({ seq }) => seq > had);
    if (view.seq >= had) follower.update(view, news);
  }

  function send(outgoing: Outgoing) {
    sent.set(outgoing.frame.id, outgoing);
    socket?.send(JSON.stringify(outgoing.frame));
  }

  function settle({ id, result, error }: ReplyFrame) {
    const outgoing = sent.get(id);
    if (!outgoing) return;
    sent.delete(id);
    if (!error) outgoing.resolve(result as string);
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
