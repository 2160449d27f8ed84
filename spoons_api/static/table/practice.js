// A practice game. Computers do not wait, so it is held while its player looks elsewhere.

import { opponents, setupFor } from './setup.js';

/** @import { Table } from './table.js' */

/**
 * Holds the game while a sheet is open. When the page is hidden or gone, it stays paused until the player resumes it.
 * @param {Table} table
 * @param {AbortSignal} signal Ends the watch.
 */
export function practiceHold(table, signal) {
  /** @type {Promise<unknown> | null} */
  let heldForSheet = null;

  function pause() {
    if (table.ended || table.view?.status === 'finished' || table.view?.status === 'lobby') return null;
    const headers = { Authorization: `Bearer ${table.seat.hostToken}` };
    // `keepalive` outlives the page. If it fails, the table pauses by itself once its player is away.
    return fetch(`${table.url}/pause`, { method: 'POST', headers, keepalive: true }).catch(() => {});
  }

  function pauseUntilResumed() {
    heldForSheet = null;
    pause();
  }

  /** @param {boolean} isOpen */
  function sheetToggled(isOpen) {
    if (!isOpen) heldForSheet?.then(() => table.view.round && table.call('POST', '/resume', {}, { not_playing: null }));
    heldForSheet = isOpen && table.hostCan('pause') ? pause() : null;
  }

  document.addEventListener('visibilitychange', () => document.hidden && pauseUntilResumed(), { signal });
  addEventListener('pagehide', pauseUntilResumed, { signal });
  signal.addEventListener('abort', pauseUntilResumed);
  return sheetToggled;
}

/**
 * From the lobby, starts the game with the options and the computers that are preferred now.
 * @param {Table} table
 */
export async function startPractice(table) {
  const { number, level } = opponents(table.game);
  const computers = table.view.players.filter(({ kind }) => kind === 'bot');
  for (const { id } of computers.filter((computer, place) => place >= number || computer.level !== level)) {
    if (!(await table.call('DELETE', `/players/${id}`))) return;
  }
  if (!(await table.call('PATCH', '', setupFor(table.game, table.mode)))) return;
  await table.call('POST', '/start', { fill_to: number + 1, level });
}
