// Where things are. All of it follows from where this file was served, so a proxy may put the service under any path.

/** @import { Seat } from './types.js' */

export const ROOT = new URL('..', import.meta.url).href;

export const apiUrl = (/** @type {string} */ path) => `${ROOT}v1${path}`;
export const tableUrl = (/** @type {string} */ code) => apiUrl(`/tables/${code}`);
export const joinPage = (/** @type {string} */ code) => `${ROOT}join/${code}`;
export const watchPage = (/** @type {string} */ code) => `${joinPage(code)}#watch`;
export const movePage = (/** @type {string} */ code) => `${joinPage(code)}#move=`;
export const seatPage = (/** @type {Seat} */ seat) => joinPage(seat.code) + (seat.hostToken ? '#host' : '');

/** Letters and digits alone, however they were typed. */
export function plainLetters(/** @type {string} */ typed) {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, '');
}

/** From the code as people type it, or from a pasted link. */
export const roomCode = (/** @type {string} */ typed) => plainLetters(/\/join\/([\w-]+)/i.exec(typed)?.[1] ?? typed);

/** The transfer code in a pasted link or in an address, if there is one. */
export const transferIn = (/** @type {string} */ link) => /[#&]move=([\w-]+)/i.exec(link)?.[1];

export function currentAddress() {
  const [section, typed = ''] = location.pathname.slice(new URL(ROOT).pathname.length).split('/');
  return { code: section === 'join' ? plainLetters(typed.replace(/%../g, '')) : '', fragment: location.hash.slice(1) };
}
