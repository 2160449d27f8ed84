import type { ApiError } from './errors.js';

export type Status = 'online' | 'offline' | 'closed';
export type Transport = 'socket' | 'polling';

/** A move's type, and the fields that were given with it. */
export interface AnyMove {
  type: string;
  [field: string]: unknown;
}

export interface ConnectOptions<View, Event, Presence = unknown, Move = AnyMove> {
  /** Such as `http://127.0.0.1:8000`, or `https://example.com/spoons`. */
  server: string;
  /** The room code. */
  table: string;
  /** A player's token or the host's. Without one you are a spectator. */
  token?: string;
  /** The last `seq` that you have. The events since then are sent first. */
  after?: number;
  /** By default the socket carries only what changed in each view. `onUpdate` gets the whole view either way. */
  views?: 'changes' | 'whole';
  /** Called with the newest view and the events that led to it, each once and in order. A snapshot has no events. */
  onUpdate?(this: void, view: View, events: Event[]): void;
  /**
   * Called when the status changes. While `offline` the connection retries. `closed` is final, and `error` says why.
   */
  onStatus?(this: void, status: Status, error?: ApiError): void;
  /** Called with the reason that the connection is offline, whenever that changes, and with null once it is online. */
  onTrouble?(this: void, trouble: ApiError | null): void;
  /** Called with who is connected, at once and at each change. Presence is requested only if this is given. */
  onPresence?(this: void, presence: Presence): void;
  /**
   * Called with the moves that have no answer yet, oldest first: inside `move`, and when one is answered or refused.
   */
  onUnanswered?(this: void, moves: readonly Move[]): void;
  /** Called when the transport changes. It is `polling` while WebSockets do not get through. */
  onTransport?(this: void, transport: Transport): void;
  /**
   * The WebSocket class, such as the `ws` package's, where there is no global one (Node 20). Without either, it polls.
   */
  WebSocket?: new (url: string) => unknown;
}

export interface Connection<Move = AnyMove> {
  /**
   * Makes a move and resolves with its `result`, after `onUpdate` has had its events. Adds `round`, `key` and, to a
   * press in a race, `reaction_ms`, unless `fields` has them. An unanswered move is sent again after a reconnect.
   */
  move(this: void, type: string, fields?: object): Promise<string>;
  /** Ends the connection for good, and rejects the moves that have no answer yet. */
  close(this: void): void;
  /** The moves that have no answer yet, oldest first. */
  readonly unanswered: readonly Move[];
  /** Says something in the table's chat. */
  say(this: void, text: string): Promise<string>;
}
