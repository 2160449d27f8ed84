// Lets a host's console be reloaded while the server cannot be reached. A console posts the addresses that it was
// loaded from (console/offline.js). The cache is used only for a page that the server has failed to deliver.

const CACHE = `console ${self.registration.scope}`;
const PATIENCE_MS = 4000;

/** True if the latest page came from the cache. Its files then must too, since the server may have been upgraded. */
let isPageFromCache = false;

/** @param {string[]} urls */
async function keep(urls) {
  const cache = await caches.open(CACHE);
  await cache.addAll(urls); // Caches every file, or none if one fails.
  const isFile = (/** @type {string} */ url) => url.startsWith(`${self.registration.scope}static/`);
  const outdated = (await cache.keys()).filter(({ url }) => isFile(url) && !urls.includes(url));
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

const cached = (/** @type {Request} */ request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function page(request) {
  const copy = await cached(request);
  isPageFromCache = false;
  if (!copy) return fetch(request);
  /** @type {Promise<null>} A timeout, since failing Wi-Fi often gives no answer at all. */
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const answer = await Promise.race([fetch(request).catch(() => null), silence]);
  if (answer && answer.status < 500) return answer;
  isPageFromCache = true;
  return copy;
}

self.addEventListener('install', () => self.skipWaiting());

self.addEventListener('message', (event) => {
  event.waitUntil(keep(event.data).then(() => event.source?.postMessage('cached')));
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = request.url.slice(self.registration.scope.length);
  if (request.mode === 'navigate' && /^(join\/|[?#]|$)/.test(path)) event.respondWith(page(request));
  else if (isPageFromCache && path.startsWith('static/')) {
    event.respondWith(cached(request).then((copy) => copy ?? fetch(request)));
  }
});
