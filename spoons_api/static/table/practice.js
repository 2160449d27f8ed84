// A practice game against computers. It pauses while the player has a sheet open or the page hidden.

import { gameNamed } from '../catalog.js';
import { h } from '../ui/dom.js';
import { listen } from '../ui/listen.js';
import { shownSheet } from '../ui/shell.js';
import { button } from '../ui/widgets.js';
import { newComputers } from './computers.js';
import { opponents, setupFor } from './setup.js';

/** @import { Outcome, View } from 'spoons-api-client' */
/** @import { Board } from '../types.js' */
/** @import { Table } from './table.js' */

/**
 * Pauses the game while a sheet is open. If the page is hidden or closed, the game stays paused until the player
 * resumes it. Returns the function to call whenever the view changes, or a sheet opens or closes.
 * @param {Table} table
 * @param {AbortSignal} signal Aborts when the player leaves the table's screen.
 */
export function practiceHold(table, signal) {
  let heldForSheet = false;
  let isAsking = false;

  function pause() {
    if (table.ended || table.view?.status === 'finished' || table.view?.status === 'lobby') return null;
    const headers = { Authorization: `Bearer ${table.seat.hostToken}` };
    // `keepalive` lets the request outlive the page. If it fails, the table pauses by itself once its player is away.
    return fetch(`${table.url}/pause`, { method: 'POST', headers, keepalive: true }).catch(() => {});
  }

  function pauseUntilResumed() {
    heldForSheet = false;
    pause();
  }

  // Pauses or resumes as needed. It sends one request at a time, so that a resume cannot overtake a later pause.
  async function review() {
    if (isAsking || signal.aborted || !table.found) return;
    const { status } = table.view;
    if (status === 'lobby' || status === 'finished') heldForSheet = false;
    const shouldHold = Boolean(shownSheet()) && (heldForSheet || status === 'playing');
    if (shouldHold === heldForSheet) return;
    [heldForSheet, isAsking] = [shouldHold, true];
    await (shouldHold ? pause() : table.call('POST', '/resume', {}, { not_playing: null }));
    isAsking = false;
    review();
  }

  listen(document, 'visibilitychange', () => document.hidden && pauseUntilResumed(), signal);
  listen(window, 'pagehide', pauseUntilResumed, signal);
  signal.addEventListener('abort', pauseUntilResumed);
  return review;
}

/**
 * Seats the preferred computers and starts the game. If it rejects, it can safely be called again.
 * @param {View} lobby
 * @param {(method: string, path: string, body?: object) => Promise<unknown>} send Calls the table as its host.
 */
export async function fillAndStart({ game, players }, send) {
  const { number, level } = opponents(gameNamed(game));
  const computers = players.filter(({ kind }) => kind === 'bot');
  const kept = computers.filter((computer) => computer.level === level).slice(0, number);
  const unwanted = computers.filter((computer) => !kept.includes(computer));
  await Promise.all(unwanted.map(({ id }) => send('DELETE', `/players/${id}`)));
  await Promise.all(newComputers(players, number - kept.length, level).map((body) => send('POST', '/players', body)));
  await send('POST', '/start');
}

/**
 * From the lobby, starts the next game with the options that are preferred now.
 * @param {Table} table
 */
export function startPractice(table) {
  return table.attempt('practice', async () => {
    /** @type {Outcome} */
    const changed = await table.request('PATCH', '', setupFor(table.game, table.mode, table.seat.variant));
    await fillAndStart(changed.table, (method, path, body) => table.request(method, path, body));
  });
}

/**
 * Returns the board that a practice game shows in place of a lobby. It stays up only if the deal failed.
 * @param {Table} table
 * @returns {Board}
 */
export function practiceLobby(table) {
  const start = () => button('Start the game', () => startPractice(table), { kind: 'primary' });
  const draw = () =>
    h(
      'div.board',
      h('div.middle', h('section.interlude', h('h2', 'A new game'), table.isBusy ? h('p', 'Dealing…') : start())),
    );
  return { draw };
}
