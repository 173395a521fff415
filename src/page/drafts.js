// Text that is being written. It is kept, under a key for where it would go, until the table has taken it.

/** @import { Child } from './dom.js' */
/** @import { Draft } from './storage.js' */

import { isInTheOpen } from './discretion.js';
import { fieldOf, h } from './dom.js';
import { seatShown, ui } from './state.js';
import { keepMemory, memory } from './storage.js';

/** The key of a draft of the seat on the screen. @param {unknown[]} parts */
export const draftKey = (...parts) => JSON.stringify([seatShown(), ...parts]);

/** @param {string} key */
export const draftText = (key) => memory.drafts[key]?.text;

/** The drafts of the seat on the screen, each with its key. */
export const ownDrafts = () => Object.entries(memory.drafts).filter(([, draft]) => draft.seat === seatShown() && draft.text.trim());

/** @param {string} key */
export function dropDraft(key) {
  delete memory.drafts[key];
  keepMemory();
  ui.redraw();
}

/**
 * @typedef {object} Form
 * @property {string} id
 * @property {string} key
 * @property {string} label Where the text would go.
 * @property {string} [kept] The text to edit, in a box of several lines. It may be erased.
 * @property {Record<string, unknown>} field The box's attributes.
 * @property {Child} button
 * @property {((draft: Draft) => unknown) | null} submit It drops the draft, if the text is in safe hands.
 */

/** A box with a draft in it. @param {Form} form */
export function draftForm({ id, key, label, kept, field, button, submit }) {
  const [seat, isSecret] = [seatShown(), !isInTheOpen() || memory.drafts[key]?.isSecret];
  /** @param {Event} event */
  const oninput = (event) => {
    memory.drafts[key] = { text: fieldOf(event).value, label, seat, isSecret };
    if (memory.drafts[key].text === (kept ?? '')) delete memory.drafts[key];
    keepMemory();
    ui.redraw();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = draftText(key) ?? kept ?? '';
    if (text.trim() || kept) submit?.({ text, label, seat, isSecret });
  };
  const attributes = { id: `${id}-text`, autocomplete: 'off', 'aria-label': field.placeholder, value: draftText(key) ?? kept ?? '', oninput, ...field };
  const isLong = kept !== undefined;
  return h('form', { id, class: isLong ? 'stack' : 'line', onsubmit }, h(isLong ? 'textarea' : 'input', attributes), button);
}
