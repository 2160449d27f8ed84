import type { Fault } from './errors.js';
import type { Presence, TableEvent, View } from './types.js';

/** A move or a chat message on its way to the server. */
export interface Outgoing {
  frame: { type: string; id: number; key: string; round?: number; reaction_ms?: number };
  resolve(result: string): void;
  reject(problem: Fault): void;
}

/** One way of reaching a table: a socket, or long polls. */
export interface Link {
  transport: 'socket' | 'polling';
  /** Sends it until it is answered or the link is lost. */
  send(outgoing: Outgoing): void;
  /** The device has woken, or found its network again. */
  wake(): void;
  stop(): void;
}

/** What a link knows of the connection that it serves, and what it tells it. */
export interface Follower {
  /** The table's, over HTTP. */
  url: string;
  token?: string;
  wantsPresence: boolean;
  /** The last `seq` that the caller has had. */
  after?: number;
  online(link: Link): void;
  offline(link: Link, problem: Fault): void;
  update(view: View, events: TableEvent[]): void;
  presence(presence: Presence): void;
  end(problem: Fault): void;
}
