// What is on the page: one screen, at most one sheet over it, a passing notice, and news for screen readers.

import { create, h, patch } from './dom.js';

const NOTICE_MS = 4000;
const NEWS_KEPT = 8;
const main = document.getElementById('screen');
const dialog = document.getElementById('sheet');

let screen = { draw: () => null };
let sheet = null;
let notice = null;
let noticeTimer = null;

export function redraw() {
  const focused = document.activeElement;
  const noticeBar = h('div.notices', { role: 'status' }, notice && h('p.notice', notice));
  patch(main, [screen.draw(), !sheet && noticeBar]);
  patch(dialog, sheet ? [sheetHeader(), h('div.sheet-body', { key: sheet.title }, sheet.draw()), noticeBar] : []);
  if (document.activeElement !== focused) {
    (focused?.isConnected ? focused : sheet ? dialog : main).focus({ preventScroll: true });
  }
}

function sheetHeader() {
  return h(
    'header',
    h('h2', { id: 'sheet-title' }, sheet.title),
    h('button.quiet', { type: 'button', onclick: closeSheet }, sheet.closeLabel ?? 'Close'),
  );
}

/** `next` has `draw()`, and may have `leave()` and `sheetToggled(isOpen)`. */
export function showScreen(next) {
  screen.leave?.();
  screen = next;
  notice = null;
  closeSheet();
  redraw();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** `next` has `title` and `draw()`, and may have `closeLabel` and `closed()`. */
export function openSheet(next) {
  sheet = next;
  redraw();
  if (dialog.open) return;
  dialog.showModal();
  screen.sheetToggled?.(true);
}

export function closeSheet() {
  if (!sheet) return;
  const { closed } = sheet;
  sheet = null;
  dialog.close();
  closed?.();
  screen.sheetToggled?.(false);
  redraw();
}

export const shownSheet = () => sheet;

// Escape closes the dialog by itself.
dialog.addEventListener('close', () => dialog.open || closeSheet());

export function notify(text) {
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, null);
  notice = text;
  redraw();
}

export function announce(text, { urgent = false } = {}) {
  const region = document.getElementById(urgent ? 'urgent-news' : 'news');
  if (urgent) region.replaceChildren();
  region.append(create(h('p', text)));
  if (region.childElementCount > NEWS_KEPT) region.firstChild.remove();
}

export function navigate(path, { replace = false } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', path);
  dispatchEvent(new PopStateEvent('popstate'));
}
