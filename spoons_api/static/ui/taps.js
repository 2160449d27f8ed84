// Guards against double taps, which would repeat an action or hit whatever the first tap brought up. Each tap on a
// button puts an invisible shield under the finger for a moment. Controls that use `onPress`, such as cards, get none.
// `.settling` in base.css covers the other case, a button that appears just as a finger comes down.

// Long enough for half a second between two taps, plus the length of the second tap.
const SHIELD_MS = 700;

/** @param {MouseEvent} event */
function raiseShield({ target, detail, clientX, clientY }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !(target instanceof Element) || !target.closest('button:not([data-instant]), a, summary')) return;
  // One shield lies over the page and one over the sheet, since the tap may open or close a sheet.
  for (const shield of document.querySelectorAll('.shield')) {
    const raised = { visibility: 'visible', left: `${clientX}px`, top: `${clientY}px` };
    shield.animate([raised, raised], SHIELD_MS);
  }
}

export function guardAgainstSecondTaps() {
  addEventListener('click', raiseShield, { capture: true });
  for (const shield of document.querySelectorAll('.shield')) {
    // The listener keeps the focus where it is, and stops a touch screen from moving the tap to the nearest button.
    shield.addEventListener('mousedown', (event) => event.preventDefault());
  }
}
