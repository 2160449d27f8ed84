/** A refusal by the server, or the end of a connection. */
export class ApiError extends Error {
  /** The API's error code, or `unreachable`, `origin_not_allowed`, `evicted` or `closed`. */
  code: string;
  problem: { code: string; detail: string; status?: number; errors?: Record<string, string[]>; retry_after?: number };
}

/**
 * One HTTP call, resolving with its JSON answer (null for a 204). It is tried up to seven times while the server is
 * unreachable or busy, under one idempotency key, so that a command takes effect once.
 */
export function request<Answer = unknown>(
  method: string,
  url: string,
  options?: { token?: string; body?: object },
): Promise<Answer>;

export interface ConnectOptions<View, Event> {
  /** Such as `http://127.0.0.1:8000`. */
  server: string;
  /** The room code. */
  table: string;
  /** A player's or the host's. Without one you are a spectator. */
  token?: string;
  /** The last `seq` that you have, to be sent the events since. */
  after?: number;
  /** The newest view, and the events that led to it: each once, in order. A snapshot has no events. */
  onUpdate?(view: View, events: Event[]): void;
  /** `offline` mends itself. `closed` is final, and `error` says why. */
  onStatus?(status: 'online' | 'offline' | 'closed', error?: ApiError): void;
  /** Where there is no global one, as in Node 20: the `ws` package's. */
  WebSocket?: new (url: string) => unknown;
}

export interface Connection {
  /**
   * Makes a move and resolves with its `result`, after `onUpdate` has had its events. Adds `round`, `key` and, to a
   * press in a race, `reaction_ms`, unless `fields` has them. An unanswered move is sent again after a reconnect.
   */
  move(type: string, fields?: object): Promise<string>;
  /** Ends the connection for good, and rejects the moves that have no answer yet. */
  close(): void;
}

export function connect<View = unknown, Event = unknown>(options: ConnectOptions<View, Event>): Connection;
