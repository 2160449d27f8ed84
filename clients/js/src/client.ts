import { serverUrl, withQuery } from './addresses.js';
import { type Client, routes } from './generated/routes.js';
import { callWithRetries } from './request.js';

export interface ClientOptions {
  /** Such as `http://127.0.0.1:8000`, or `https://example.com/spoons`. */
  server: string;
  /** A player's token, the host's token or the operator's key. Without one you are a spectator. */
  token?: string;
}

/** Returns a function for each route, named by its `operationId`. Each retries and rejects as `request` does. */
export function createClient({ server, token }: ClientOptions): Client {
  const root = serverUrl(server);
  return routes((method, path, { query, ...rest } = {}) =>
    callWithRetries({ method, url: withQuery(root + path, query), token, ...rest }),
  );
}
