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
 * @typedef {object} Box
 * @property {string} key
 * @property {string} label Where the text would go.
 * @property {string} [kept] The text to edit. It may be erased.
 * @property {Record<string, unknown>} field The box's attributes.
 */

/**
 * @param {string} text
 * @param {Box} box
 * @returns {Draft}
 */
const draftOf = (text, { key, label, kept }) =>
  ({ text, label, seat: seatShown(), isSecret: !isInTheOpen() || memory.drafts[key]?.isSecret, isEdit: kept !== undefined });

/**
 * A box with a draft in it.
 * @param {'input' | 'textarea'} tag
 * @param {Box} box
 */
export function draftBox(tag, box) {
  const [{ key, kept = '', field }, blank] = [box, draftOf('', box)];
  /** @param {Event} event */
  const oninput = (event) => {
    memory.drafts[key] = { ...blank, text: fieldOf(event).value };
    if (memory.drafts[key].text === kept) delete memory.drafts[key];
    keepMemory();
    ui.redraw();
  };
  return h(tag, { autocomplete: 'off', 'aria-label': field.placeholder, value: draftText(key) ?? kept, oninput, ...field });
}

/**
 * The same with its button. A text to edit gets several lines.
 * @param {Box & { id: string, button: Child, submit: ((draft: Draft) => unknown) | null }} form `submit` drops the draft, if the text is in safe hands.
 */
export function draftForm({ id, button, submit, ...box }) {
  const [{ key, kept, field }, blank] = [box, draftOf('', box)];
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = draftText(key) ?? kept ?? '';
    if (text.trim() || kept) submit?.({ ...blank, text });
  };
  const isLong = kept !== undefined;
  return h('form', { id, class: isLong ? 'stack' : 'line', onsubmit }, draftBox(isLong ? 'textarea' : 'input', { ...box, field: { id: `${id}-text`, ...field } }), button);
}
