// The browser's history. Sheets have an entry of their own, so that Back closes them and stays at the table.
// A sheet that closes otherwise leaves its entry for the next one: going back unasked would cancel a reload or a link.

const SHEET = 'sheet';

let shownAddress = location.href;
let onSheetEntry = history.state === SHEET;
let onAddress = () => {};
/** @type {string | null} Replaces the screen's entry, once the history has gone back to that. */
let replacement = null;

function show() {
  shownAddress = location.href;
  onAddress();
}

/**
 * @param {() => void} addressChanged Called now, and whenever there is another screen to show.
 * @param {() => boolean} closeSheets Says whether any was open.
 */
export function watchHistory(addressChanged, closeSheets) {
  onAddress = addressChanged;
  addEventListener('popstate', () => {
    const [url, wasSheetEntry] = [replacement, onSheetEntry];
    [replacement, onSheetEntry] = [null, history.state === SHEET];
    if (url) navigate(url, { replace: true });
    else if (location.href !== shownAddress) show();
    else if (wasSheetEntry && !closeSheets()) history.back();
  });
  // A page that comes back from the browser's cache has lost its connections.
  addEventListener('pageshow', ({ persisted }) => persisted && show());
  show();
}

export function addSheetEntry() {
  if (!onSheetEntry) history.pushState(SHEET, '');
  onSheetEntry = true;
}

/** @param {string} url */
export function navigate(url, { replace = false } = {}) {
  if (replace && onSheetEntry) {
    replacement = url;
    return history.back();
  }
  history[replace || onSheetEntry ? 'replaceState' : 'pushState'](null, '', url);
  onSheetEntry = false;
  show();
}
