// Small pieces that several screens share.

import { h } from './dom.js';
import { closeSheet, openSheet, shownSheet } from './shell.js';
import { isSuddenDeath, rankOf, suitOf } from './words.js';

// U+FE0E keeps phones from drawing the suits as emoji.
const PIPS = { S: '♠\uFE0E', H: '♥\uFE0E', D: '♦\uFE0E', C: '♣\uFE0E' };
export const LEVELS = { easy: 'Easy', standard: 'Standard', expert: 'Expert' };

export const isRed = (card) => 'HD'.includes(suitOf(card));

export function cardFace(card, props = {}) {
  const pip = PIPS[suitOf(card)];
  return h(
    'span.card',
    { key: card, 'aria-hidden': true, 'data-card': card, class: { red: isRed(card) }, ...props },
    h('span.index', rankOf(card), h('span', pip)),
    h('span.pip', pip),
  );
}

export const cardBack = () => h('span.card.back', { 'aria-hidden': true });
export const cardGap = () => h('span.card.gap', { 'aria-hidden': true });
export const spoon = (props = {}) => h('span.spoon', { 'aria-hidden': true, ...props });
export const spoken = (text) => h('span.unseen', text);
export const keyCap = (name) => h('kbd', { 'aria-hidden': true }, name);

/** A button that is off stays focusable, so that the keyboard keeps its place while the game moves on. */
export function button(label, action, { kind = 'plain', enabled = true, ...props } = {}) {
  const onclick = () => enabled && action();
  return h(`button.${kind}`, { type: 'button', 'aria-disabled': !enabled, onclick, ...props }, label);
}

/** `choices` are `[value, label]` pairs. */
export function select(label, choices, chosen, choose) {
  const onchange = (event) => choose(choices[event.target.selectedIndex][0]);
  const options = choices.map(([value, text]) => h('option', { key: text, selected: value === chosen }, text));
  return h('label.field', h('span', label), h('select', { onchange }, options));
}

export function textField(label, props) {
  return h(
    'label.field',
    h('span', label),
    h('input', { type: 'text', required: true, autocomplete: 'off', ...props }),
  );
}

/** `submit` is given the fields by name, and the form. It is not called again until it has finished. */
export function form(selector, submit, ...children) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.hasAttribute('aria-busy')) return;
    element.setAttribute('aria-busy', true);
    try {
      await submit(Object.fromEntries(new FormData(element)), element);
    } finally {
      element.removeAttribute('aria-busy');
    }
  }
  return h(`form${selector}`, { onsubmit }, children);
}

export function letters(spelt, word) {
  if (isSuddenDeath(word)) return null;
  const label = spelt ? `Letters: ${[...spelt].join(' ')}` : 'No letters';
  const props = { role: 'img', 'aria-label': label, style: { '--length': [...word].length } };
  return h('span.letters', props, h('b', spelt), word.slice(spelt.length));
}

/** A bar that empties by `moment` on the table's clock. */
export function countdown(view, moment) {
  const duration = Math.max(moment - view.now, 0);
  const created = (bar) => bar.animate({ transform: ['scaleX(1)', 'scaleX(0)'] }, { duration, fill: 'forwards' });
  return h('span.countdown', { key: moment, created });
}

export function confirmFirst(question, consequence, label, action) {
  let agreed = false;
  async function agree() {
    if (agreed) return;
    agreed = true;
    await action();
    if (shownSheet() === sheet) closeSheet();
  }
  const sheet = {
    title: question,
    closeLabel: 'Cancel',
    draw: () => [h('p', consequence), button(label, agree, { kind: 'danger.settling' })],
  };
  openSheet(sheet);
}
