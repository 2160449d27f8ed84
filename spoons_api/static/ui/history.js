// Keeps the browser's history. An open sheet has its own entry, so that Back closes the sheet and stays at the table.
// If a sheet is closed another way, its entry is kept for the next sheet, since `history.back()` would cancel any
// reload or link that is under way.

const SHEET = 'sheet';

let shownAddress = location.href;
let onSheetEntry = history.state === SHEET;
let onAddress = () => {};
/** @type {string | null} A URL that is to replace the screen's entry, once `history.back()` has left the sheet's. */
let replacement = null;

function show() {
  shownAddress = location.href;
  onAddress();
}

/**
 * @param {() => void} addressChanged Called now, and whenever there is another screen to show.
 * @param {() => boolean} closeSheets Closes all sheets, and returns whether any was open.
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
