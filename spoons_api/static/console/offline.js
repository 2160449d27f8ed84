// Keeps the host's scoring console usable offline, by storing its taps in the browser and caching its page.

import { joinPage, ROOT } from '../addresses.js';
import { read, write } from '../storage.js';
import { listen } from '../ui/listen.js';
import { followUnsaved } from './unsaved.js';

/** @import { Stored } from './outbox.js' */
/** @import { Table } from '../table/table.js' */

/** Loads and saves every table's `Outbox` in the browser's storage. */
export const outboxStorage = {
  load: () => read('outboxes', /** @type {Stored[]} */ ([])),
  save: (/** @type {Stored[]} */ tables) => write('outboxes', tables),
};

let isPageCached = false;

/**
 * Whether the page is cached, and so can be reloaded offline. It never is over plain http, which has no service
 * workers.
 */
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
 * Protects the console's unsaved taps: warns before an offline reload, follows other tabs, and caches the page. Returns
 * a function to call after each change at the table.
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
    event.returnValue = true; // Chromium before 119 needs this as well.
  }

  const noteOtherTab = (/** @type {StorageEvent} */ { key }) =>
    key === 'spoons.outboxes' && table.isHost && outbox.reload();
  listen(window, 'beforeunload', warn, visit);
  listen(window, 'storage', noteOtherTab, visit);

  return () => {
    showListed();
    if (hasAskedToCache || !table.keepsScore) return;
    hasAskedToCache = true;
    // If caching fails, as in private browsing, `warn` asks before a reload instead.
    cachePage(seat.code).catch(() => {});
  };
}
