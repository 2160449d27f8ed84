// Keeps a console usable while the network is down: its taps in the browser's storage, and its page in a cache.

import { joinPage, ROOT } from '../addresses.js';
import { followUnsaved } from './unsaved.js';
import { read, write } from '../storage.js';

/** @import { Stored } from './outbox.js' */
/** @import { Table } from '../table/table.js' */

/** Where every table's `Outbox` is kept. */
export const outboxStorage = {
  load: () => read('outboxes', /** @type {Stored[]} */ ([])),
  save: (/** @type {Stored[]} */ tables) => write('outboxes', tables),
};

let isPageCached = false;

/** Browsers offer no service worker over plain http, which is how phones reach `spoons serve --lan`. */
export const survivesReload = () => isPageCached;

/**
 * Has the service worker cache the files that this page was loaded from.
 * @param {string} code
 */
async function cachePage(code) {
  const files = performance.getEntriesByType('resource').map(({ name }) => name);
  const urls = [ROOT, joinPage(code), ...files.filter((url) => url.startsWith(`${ROOT}static/`))];
  navigator.serviceWorker.onmessage = () => (isPageCached = true);
  isPageCached ||= Boolean(await caches.match(joinPage(code)));
  await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  (await navigator.serviceWorker.ready).active?.postMessage([...new Set(urls)]);
}

/**
 * Returns a function to call after each change at the table.
 * @param {Table} table
 * @param {AbortSignal} visit
 */
export function guardConsole(table, visit) {
  const { outbox, seat } = table;
  const showListed = followUnsaved(table);
  let hasAskedToCache = !('serviceWorker' in navigator);

  /** @param {BeforeUnloadEvent} event */
  function warn(event) {
    if (!table.keepsScore || survivesReload() || !(table.offline || outbox.isStuck)) return;
    event.preventDefault();
    event.returnValue = true; // What browsers before Chromium 119 go by.
  }

  const noteOtherTab = (/** @type {StorageEvent} */ { key }) =>
    key === 'spoons.outboxes' && table.isHost && outbox.reload();
  addEventListener('beforeunload', warn);
  addEventListener('storage', noteOtherTab);
  visit.addEventListener('abort', () => {
    removeEventListener('beforeunload', warn);
    removeEventListener('storage', noteOtherTab);
  });

  return () => {
    showListed();
    if (hasAskedToCache || !table.keepsScore) return;
    hasAskedToCache = true;
    // A browser that refuses, as in private browsing, gets the warning instead.
    cachePage(seat.code).catch(() => {});
  };
}
