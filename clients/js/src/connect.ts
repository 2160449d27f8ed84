import { page, segment, serverUrl } from './addresses.js';
import { ApiError, type Fault } from './errors.js';
import type { Follower, Link, Outgoing } from './link.js';
import type { AnyMove, Connection, ConnectOptions, Status, Transport } from './options.js';
import { createOutbox, lacksRound } from './outbox.js';
import { startPolling } from './polling.js';
import { keepSocket } from './socket.js';

/** Follows a table and makes moves at it: over a WebSocket where one gets through, and otherwise over HTTP. */
export function connect<View = unknown, Event = unknown, Presence = unknown, Move = AnyMove>(
  options: ConnectOptions<View, Event, Presence, Move>,
): Connection<Move> {
  const { onUpdate, onStatus, onTrouble, onPresence, onUnanswered, onTransport } = options;
  const Socket = (options.WebSocket ?? page.WebSocket) as typeof WebSocket | undefined;
  let socket: Link | undefined;
  let polling: Link | undefined;
  let inUse: Link | undefined;
  let status: Status | undefined;
  let transport: Transport | undefined;
  let trouble: Fault | undefined;
  let lastPresence: string | undefined;
  let unanswered: readonly Move[] = Object.freeze([]);
  let closedWith: Fault | undefined;

  const outbox = createOutbox((moves) => {
    unanswered = moves as readonly Move[];
    onUnanswered?.(unanswered);
  });

  const follower: Follower = {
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
      onUpdate?.(view as View, events as Event[]);
    },
    presence(presence) {
      const text = JSON.stringify(presence);
      if (text === lastPresence) return;
      lastPresence = text;
      onPresence?.(presence as Presence);
    },
    end,
  };

  function send(outgoing: Outgoing) {
    if (!lacksRound(outgoing)) inUse?.send(outgoing);
  }

  function setStatus(next: Status, error?: ApiError) {
    if (status === next || status === 'closed') return;
    status = next;
    onStatus?.(next, error);
  }

  function setTrouble(next: Fault | undefined) {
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

  function end(problem: Fault) {
    if (closedWith) return;
    closedWith = problem;
    socket?.stop();
    stopPolling();
    page.removeEventListener?.('online', wake);
    page.document?.removeEventListener('visibilitychange', wake);
    for (const outgoing of outbox.all()) outgoing.reject(problem);
    setStatus('closed', new ApiError(problem));
  }

  function move(type: string, fields?: object): Promise<string> {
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
