// Controls that hold a value.

import { fieldOf, h } from './dom.js';
import { icon } from './icons.js';
import { ui } from './state.js';
import { t } from './text.js';

/**
 * @param {string} id
 * @param {string} label
 * @param {string} value
 * @param {{ id: string, name: string }[]} choices
 * @param {(id: string) => unknown} pick
 */
export function select(id, label, value, choices, pick) {
  const onchange = (/** @type {Event} */ event) => {
    pick(fieldOf(event).value);
    // It shows the table's value, or the one on its way there.
    ui.redraw();
  };
  // The browser's own menu lies unseen over the name, which can then be set like any other text.
  return h('span.menu', h('span', { 'aria-hidden': true }, choices.find((choice) => choice.id === value)?.name), icon('down'),
    h('select', { id, 'aria-label': label, value, onchange }, choices.map((choice) => h('option', { value: choice.id }, choice.name))));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {number} count
 * @param {(step: number) => unknown} step
 */
export const stepper = (id, name, count, step) =>
  h('span.stepper', { id },
    h('button.round', { id: `${id}-fewer`, 'aria-label': t('fewer', name), disabled: count <= 0, onclick: () => step(-1) }, icon('minus')),
    h('output', `${count}`),
    h('button.round', { id: `${id}-more`, 'aria-label': t('more', name), onclick: () => step(1) }, icon('plus')));

/**
 * Yes or no, in words. With no way to `pick`, only the answer.
 * @param {string} id
 * @param {boolean} value
 * @param {((value: boolean) => unknown) | false} pick
 */
export function yesOrNo(id, value, pick) {
  if (!pick) return h('b.answered', { id }, t(value ? 'yes' : 'no'));
  const button = (/** @type {boolean} */ meant) =>
    h('button', { id: `${id}-${meant ? 'yes' : 'no'}`, 'aria-pressed': value === meant, onclick: () => pick(meant) }, t(meant ? 'yes' : 'no'));
  return h('span.either', { id, role: 'group' }, button(true), button(false));
}
