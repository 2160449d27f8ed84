// Small controls that several screens share.

import { h } from './dom.js';
import { refusalText } from './refusals.js';
import { closeSheet, closeSheets, openSheet, redraw, shownSheet } from './shell.js';

/** @import { Child, Choices, Props } from '../types.js' */
/** @import { Wording } from './refusals.js' */

export const spoken = (/** @type {string} */ text) => h('span.unseen', text);
export const keyCap = (/** @type {string | number} */ name) => h('kbd', { 'aria-hidden': true, translate: 'no' }, name);
export const roomCodeLabel = (/** @type {string} */ code) => h('span.room-code', { translate: 'no' }, code);
export const note = (/** @type {Child} */ text) => text && h('span.note', text);

/**
 * Draws a button. A disabled one stays focusable, so that the keyboard keeps its place while the game moves on. Without
 * a `key`, a new label makes a new element, so a tap that began on the old label does nothing.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Props & { kind?: string, enabled?: boolean }} [props]
 */
export function button(label, action, { kind = 'plain', enabled = true, ...props } = {}) {
  const key = typeof label === 'string' ? label : undefined;
  const onclick = () => enabled && action();
  return h(`button.${kind}`, { type: 'button', key, 'aria-disabled': !enabled, onclick, ...props }, label);
}

/** @type {(label: string, href: string) => Child} */
export const linkButton = (label, href) => h('a.button', { href, target: '_blank', rel: 'noopener' }, label);

/**
 * @template Value
 * @param {string} label
 * @param {Choices<Value>} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function select(label, choices, chosen, choose) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    choose(choices[target.selectedIndex][0]);
  const options = choices.map(([value, text]) => h('option', { key: text, selected: value === chosen }, text));
  return h('label.field', { key: label }, h('span', label), h('select', { onchange }, options));
}

/** @type {(label: string, props: Props) => Child} */
export const textField = (label, props) =>
  h('label.field', h('span', label), h('input', { type: 'text', autocomplete: 'off', ...props }));

/** Draws an error message for a form or a field. */
export const objection = (/** @type {string | null} */ text) => h('p.objection.wide', { role: 'alert' }, text);

/**
 * Returns a function that draws the form. A refusal is shown in the form until it is submitted again.
 * @param {(fields: Record<string, string>, element: HTMLFormElement) => Promise<unknown>} submit Is given the trimmed
 *   fields by name, and the name and value of the button that was pressed. It runs once at a time.
 * @param {Wording} [wording]
 */
export function form(submit, wording) {
  let busy = false;
  /** @type {string | null} */
  let refusal = null;
  /**
   * @type {HTMLButtonElement | null} The button last clicked, since old browsers lack `event.submitter`. Enter in a
   *   field clicks a button too.
   */
  let pressed = null;

  const onclick = (/** @type {{ target: Element }} */ { target }) => (pressed = target.closest('button'));

  /** @param {Event & { target: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const fields = [...new FormData(event.target)].map(([name, text]) => [name, String(text).trim()]);
    if (pressed?.name) fields.push([pressed.name, pressed.value]);
    [busy, refusal] = [true, null];
    redraw();
    try {
      await submit(Object.fromEntries(fields), event.target);
    } catch (error) {
      refusal = refusalText(error, wording);
    } finally {
      busy = false;
      redraw();
    }
  }

  /** @type {(selector: string, ...children: Child[]) => Child} */
  return (selector, ...children) =>
    h(`form${selector}`, { onclick, onsubmit, 'aria-busy': busy }, children, objection(refusal));
}

/**
 * Opens a sheet that asks for one name.
 * @param {{ title: string, label: string, action: string, value?: string, hint?: string, wording?: Wording }} words
 * @param {(name: string) => Promise<unknown>} submit
 */
export function askForName({ title, label, action, value = '', hint, wording }, submit) {
  const drawForm = form(async ({ name }) => {
    await submit(name);
    if (shownSheet() === sheet) closeSheet();
  }, wording);
  const field = textField(label, { name: 'name', value, required: true, autofocus: true });
  const draw = () => drawForm('.stack', hint && h('p', hint), field, h('button.primary', action));
  const sheet = { title, closeLabel: 'Cancel', draw };
  openSheet(sheet);
}

/**
 * Draws a bar that empties by `moment` on the table's clock.
 * @param {{ now: number }} view
 * @param {number} moment
 */
export function countdown(view, moment) {
  const timing = { duration: Math.max(moment - view.now, 0), fill: /** @type {const} */ ('forwards') };
  const created = (/** @type {HTMLElement} */ bar) => bar.animate({ transform: ['scaleX(1)', 'scaleX(0)'] }, timing);
  return h('span.countdown', { key: moment, created });
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} label
 * @param {() => unknown} action
 */
export function confirmFirst(question, consequence, label, action) {
  let agreed = false;
  async function agree() {
    agreed = true;
    redraw();
    await action();
    if (shownSheet() === sheet) closeSheets();
  }
  const draw = () => [h('p', consequence), button(label, agree, { kind: 'danger', enabled: !agreed })];
  const sheet = { title: question, closeLabel: 'Cancel', draw };
  openSheet(sheet);
}
