// A second tap must neither repeat the first nor land on whatever the first brought up. So each tap on a button leaves
// an invisible shield under the finger for a moment. Cards and races act as a finger lands (`onPress`), and raise none.
// The opposite case, a button that comes up under a late finger, is `settle` in base.css.

// Half a second between two taps, and the time that the second finger stays down.
const SHIELD_MS = 700;

/** @param {MouseEvent} event */
function raiseShield({ target, detail, clientX, clientY }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !(target instanceof Element) || !target.closest('button:not([data-instant]), a, summary')) return;
  // One lies over the page and one over the sheet, since the tap may open or close a sheet.
  for (const shield of document.querySelectorAll('.shield')) {
    const raised = { visibility: 'visible', left: `${clientX}px`, top: `${clientY}px` };
    shield.animate([raised, raised], SHIELD_MS);
  }
}

export function guardAgainstSecondTaps() {
  addEventListener('click', raiseShield, { capture: true });
  for (const shield of document.querySelectorAll('.shield')) {
    // This leaves the focus alone, and keeps a touch screen from moving the tap to the nearest button.
    shield.addEventListener('mousedown', (event) => event.preventDefault());
  }
}
