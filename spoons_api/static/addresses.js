// The URLs of the API and the pages. They are relative to this script's own, so a proxy may add any path prefix.

/** @import { Seat } from './types.js' */

export const ROOT = new URL('..', import.meta.url).href;

export const apiUrl = (/** @type {string} */ path) => `${ROOT}v1${path}`;
export const tableUrl = (/** @type {string} */ code) => apiUrl(`/tables/${code}`);
export const joinPage = (/** @type {string} */ code) => `${ROOT}join/${code}`;
export const watchPage = (/** @type {string} */ code) => `${joinPage(code)}#watch`;
export const movePage = (/** @type {string} */ code) => `${joinPage(code)}#move=`;
export const seatPage = (/** @type {Seat} */ seat) => joinPage(seat.code) + (seat.hostToken ? '#host' : '');

/** Returns the letters and digits of a typed code, in upper case. */
export function plainLetters(/** @type {string} */ typed) {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, '');
}

/** Returns the room code in what was typed, which may be the code or a pasted link. */
export const roomCode = (/** @type {string} */ typed) => plainLetters(/\/join\/([\w-]+)/i.exec(typed)?.[1] ?? typed);

/** Returns the transfer code in a link, if there is one. */
export const transferIn = (/** @type {string} */ link) => /[#&]move=([\w-]+)/i.exec(link)?.[1];

export function currentAddress() {
  const [section, typed = ''] = location.pathname.slice(new URL(ROOT).pathname.length).split('/');
  return { code: section === 'join' ? plainLetters(typed.replace(/%../g, '')) : '', fragment: location.hash.slice(1) };
}
