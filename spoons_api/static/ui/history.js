// The browser's history. An open sheet has an entry of its own, so that Back closes it and stays at the table.

/** `history.back()` takes its time, and whatever comes after it has to wait. */
let latestStep = Promise.resolve();
/** @type {(() => void) | null} */
let wentBack = null;
let shownAddress = location.href;
let onAddress = () => {};

function inTurn(/** @type {() => void | Promise<void>} */ step) {
  latestStep = latestStep.then(step);
}

function show() {
  shownAddress = location.href;
  onAddress();
}

/**
 * @param {() => void} addressChanged Called now, and whenever there is another screen to show.
 * @param {() => void} leftSheet Called when Back leaves a sheet's entry.
 */
export function watchHistory(addressChanged, leftSheet) {
  onAddress = addressChanged;
  addEventListener('popstate', () => {
    if (wentBack) wentBack();
    else if (location.href === shownAddress) leftSheet();
    else show();
    wentBack = null;
  });
  // A page that comes back from the browser's cache has lost its connections.
  addEventListener('pageshow', ({ persisted }) => persisted && show());
  history.replaceState(null, '');
  show();
}

export function addSheetEntry() {
  inTurn(() => history.pushState('sheet', ''));
}

async function leaveSheetEntry() {
  if (history.state !== 'sheet') return;
  history.back();
  await new Promise((resolve) => (wentBack = () => resolve(null)));
}

export const dropSheetEntry = () => inTurn(leaveSheetEntry);

/** @param {string} url */
export function navigate(url, { replace = false } = {}) {
  inTurn(async () => {
    await leaveSheetEntry();
    history[replace ? 'replaceState' : 'pushState'](null, '', url);
    show();
  });
}
