// The page's frame: one screen, the sheets (modal dialogs) over it, a brief notice, and news for screen readers.

import { byId, create, h, patch } from './dom.js';
import { addSheetEntry, watchHistory } from './history.js';

/** @import { Screen, Sheet } from '../types.js' */

const NOTICE_MS = 5000;
const NEWS_KEPT = 8;
const main = byId('screen');
const dialog = /** @type {HTMLDialogElement} */ (byId('sheet'));

/** @type {Screen} */
let screen = { draw: () => null };
/** @type {Sheet[]} The stack of open sheets. Only the last is shown. */
const sheets = [];
/** @type {string | null} */
let notice = null;
let noticeTimer = 0;

export const shownSheet = () => /** @type {Sheet | undefined} */ (sheets[sheets.length - 1]);
export const focusScreen = () => main.focus({ preventScroll: true });

/** @param {Sheet} sheet */
function sheetParts({ title, closeLabel = sheets.length > 1 ? 'Back' : 'Close', draw }) {
  return [
    h(
      'header',
      h('h2', { id: 'sheet-title' }, title),
      h('button.quiet', { type: 'button', onclick: closeSheet }, closeLabel),
    ),
    h('div.sheet-body', { key: title }, draw()),
  ];
}

export function redraw() {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const sheet = shownSheet();
  const noticeBar = h('div.notices', { role: 'status' }, notice && h('p.notice', notice));
  patch(main, [screen.draw(), !sheet && noticeBar]);
  patch(byId('sheet-parts'), sheet && [sheetParts(sheet), noticeBar]);
  dialog.classList.toggle('roomy', Boolean(dialog.querySelector('.scores, fieldset')));
  if (document.activeElement !== focused) {
    (focused?.isConnected ? focused : sheet ? dialog : main).focus({ preventScroll: true });
  }
}

/** @param {() => Screen} screenForAddress */
export function followAddress(screenForAddress) {
  function show() {
    screen.leave?.();
    screen = { draw: () => null };
    notice = null;
    closeSheets();
    screen = screenForAddress();
    redraw();
    focusScreen();
    scrollTo(0, 0);
  }
  watchHistory(show, closeSheets);
}

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  sheets.push(sheet);
  redraw();
  if (sheets.length > 1) return;
  dialog.showModal();
  addSheetEntry();
  screen.sheetToggled?.();
}

export function closeSheet() {
  const sheet = sheets.pop();
  if (!sheet) return;
  sheet.closed?.();
  if (sheets.length === 0) {
    dialog.close();
    screen.sheetToggled?.();
  }
  redraw();
}

/** Closes all sheets, and returns whether any was open. */
export function closeSheets() {
  const anyOpen = sheets.length > 0;
  while (sheets.length) closeSheet();
  return anyOpen;
}

// The browser closes the dialog on Escape, so empty the stack of sheets to match.
dialog.addEventListener('close', () => dialog.open || closeSheets());

/** @param {string | null} text */
export function notify(text) {
  clearTimeout(noticeTimer);
  if (text) noticeTimer = window.setTimeout(notify, NOTICE_MS, null);
  notice = text;
  redraw();
}

/** @param {string} text */
export function announce(text, { urgent = false } = {}) {
  const region = byId(urgent ? 'urgent-news' : 'news');
  if (urgent) region.textContent = '';
  region.append(create(h('p', text)));
  if (region.childElementCount > NEWS_KEPT) region.firstChild?.remove();
}
