// What the server hands out as /static/connection.js. Its types say nothing of views, so that callers bring their own.

export { connect } from './connect.js';
export { ApiError } from './errors.js';
export type { AnyMove, Connection, ConnectOptions, Status, Transport } from './options.js';
export { request } from './request.js';
