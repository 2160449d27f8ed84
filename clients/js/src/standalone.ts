// The entry point of /static/connection.js. Its types leave views and events open, so callers supply their own.

export { connect } from './connect.js';
export { ApiError } from './errors.js';
export type { AnyMove, Connection, ConnectOptions, Status, Transport } from './options.js';
export { request } from './request.js';
