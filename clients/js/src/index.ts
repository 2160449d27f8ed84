import { connect as connectLoosely } from './connect.js';
import type { Connection, ConnectOptions, TableEvent, View } from './types.js';

export { type ClientOptions, createClient } from './client.js';
export { ApiError } from './errors.js';
export type { Client } from './generated/routes.js';
export type * from './generated/schemas.js';
export type { Status, Transport } from './options.js';
export { request } from './request.js';
export type { Connection, ConnectOptions, Move, MoveFields, MoveResult, Presence, TableEvent, View } from './types.js';

/** Follows a table and makes moves at it: over a WebSocket where one gets through, and otherwise over HTTP. */
export const connect = connectLoosely as <V = View, E = TableEvent>(options: ConnectOptions<V, E>) => Connection;
