// Emulates a flex box's `gap` for Chromium before 84. It marks the items, and compat.css gives them margins.

/**
 * @type {Record<string, [before: string, after: string]>} By `flex-direction`, the sides that face an item's
 *   neighbours.
 */
const SIDES = {
  row: ['left', 'right'],
  'row-reverse': ['right', 'left'],
  column: ['top', 'bottom'],
  'column-reverse': ['bottom', 'top'],
};

function hasFlexGap() {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'display: flex; flex-direction: column; gap: 1px';
  box.append(document.createElement('div'), document.createElement('div'));
  const height = box.offsetHeight;
  box.remove();
  return height > 0;
}

/** @param {Node} node */
function isFlexItem(node) {
  if (!(node instanceof HTMLElement)) return Boolean(node.textContent?.trim());
  const { display, position } = getComputedStyle(node);
  return display !== 'none' && position !== 'absolute' && position !== 'fixed';
}

/**
 * Returns the items of `box` that need a margin, each with the margin's sides and size.
 * @param {Element} box
 * @returns {[HTMLElement, { sides: string, gap: string }][]}
 */
function marginsIn(box) {
  const style = getComputedStyle(box);
  if (!style.display.endsWith('flex')) return [];
  const gap = style.flexDirection.startsWith('row') ? style.columnGap : style.rowGap;
  if (gap === 'normal') return [];
  const [before, after] = SIDES[style.flexDirection];
  return [...box.childNodes].filter(isFlexItem).flatMap((item, place, items) => {
    if (!(item instanceof HTMLElement)) return [];
    // Bare text can have no margin, so the element before it takes one.
    const sides = [place > 0 && before, items[place + 1] instanceof Text && after].filter(Boolean).join(' ');
    return [[item, { sides, gap }]];
  });
}

function markItems() {
  // Read every style before writing any, so that the browser recalculates styles only once.
  const margins = new Map([...document.body.querySelectorAll('*')].flatMap(marginsIn));
  for (const item of document.querySelectorAll('[data-gap]')) {
    if (!margins.has(/** @type {HTMLElement} */ (item))) item.removeAttribute('data-gap');
  }
  for (const [item, { sides, gap }] of margins) {
    if (item.dataset.gap !== sides) item.dataset.gap = sides;
    item.style.setProperty('--gap', gap);
  }
}

export function emulateFlexGap() {
  if (hasFlexGap()) return;
  let frame = 0;
  function markBeforePaint() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markItems);
  }
  const changes = { subtree: true, childList: true, attributeFilter: ['class', 'open'] };
  for (const layer of document.querySelectorAll('main, dialog')) {
    new MutationObserver(markBeforePaint).observe(layer, changes);
  }
  addEventListener('resize', markBeforePaint);
}
