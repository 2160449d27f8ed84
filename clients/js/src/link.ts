import type { Fault } from './errors.js';
import type { Transport } from './options.js';
import type { Presence, TableEvent, View } from './types.js';

/** A move or a chat message on its way to the server. */
export interface Outgoing {
  frame: { type: string; id: number; key: string; round?: number; reaction_ms?: number };
  resolve(result: string): void;
  reject(problem: Fault): void;
}

/** One way of reaching a table: a WebSocket, or long polls. */
export interface Link {
  transport: Transport;
  /** Sends a move or a chat message, and retries until it is answered or the link is lost. */
  send(outgoing: Outgoing): void;
  /** Checks the link at once. Called when the device wakes, or finds its network again. */
  wake(): void;
  stop(): void;
}

/** The connection as its links see it: the settings that they read, and the callbacks by which they report. */
export interface Follower {
  /** The table's HTTP address. */
  url: string;
  token?: string;
  wantsPresence: boolean;
  /** The `seq` of the latest view that was passed to `onUpdate`. */
  after?: number;
  online(link: Link): void;
  offline(link: Link, problem: Fault): void;
  update(view: View, events: TableEvent[]): void;
  presence(presence: Presence): void;
  end(problem: Fault): void;
}
