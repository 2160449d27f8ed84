// The global object, with every member optional, since Node and workers lack `document`, `location` and others.
export const page = globalThis as Partial<typeof globalThis>;

/** Returns the server's HTTP address, with no slash at its end. In a page, `server` may be relative. */
export function serverUrl(server: string): string {
  let url: URL | undefined;
  try {
    url = new URL(`${server.replace(/^ws(s?):/, 'http$1:').replace(/\/$/, '')}/`, page.location?.href);
  } catch {
    // A clearer error is thrown below.
  }
  // React Native's `URL` has `href`, but in many versions no `protocol`.
  if (url && /^https?:\/\//.test(url.href)) return url.href.slice(0, -1);
  throw new TypeError(`\`server\` must be an address like http://127.0.0.1:8000, not ${JSON.stringify(server)}.`);
}

/** Escapes a room code or an id for a path. One that would lead to another route, such as `..`, becomes `-`, a 404. */
export function segment(name: string | number): string {
  if (name && typeof name === 'object')
    throw new TypeError('Give a room code or an id, such as `table.id`, not an object.');
  return /^\.*$|\//.test(String(name)) ? '-' : encodeURIComponent(name);
}

export function withQuery(url: string, query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const pairs = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${url}?${pairs.join('&')}` : url;
}
