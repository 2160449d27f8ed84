// Notices when the reader's text is too large for the usual layout, and switches to css/large-text.css.
// A larger font and a zoomed page come to the same thing: fewer letters fit on the screen.

const USUAL_PX = 16;
const NARROWEST_EM = 19.5;
const LOWEST_EM = 35;

function measure() {
  const root = document.documentElement;
  root.classList.remove('large-text');
  const size = parseFloat(getComputedStyle(root).fontSize);
  const isNarrow = root.clientWidth < NARROWEST_EM * size;
  // At the usual size a low screen is a phone on its side, or one with its keyboard up. Those have layouts already.
  const isLow = size > USUAL_PX && root.clientHeight < LOWEST_EM * size;
  root.style.setProperty('--text', `${size}px`);
  root.classList.toggle('large-text', isNarrow || isLow);
}

export function followTextSize() {
  measure();
  addEventListener('resize', measure);
  // The user may have changed the text size in another tab or app.
  document.addEventListener('visibilitychange', measure);
}
