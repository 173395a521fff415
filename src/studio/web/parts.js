// The controls, dialogs and downloads that the panels share.

/** @import { Child } from '../../page/dom.js' */
/** @import { Entry, Line } from './types.js' */

import { fieldOf, h } from '../../page/dom.js';
import { Ended } from './engine.js';
import { t } from './text.js';

/** No file that the engine takes is this large, so it refuses one that is cut here. */
const MOST_BYTES = (64 << 20) + 1;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('dialog'));

/** @param {string} id @param {Child} name @param {() => unknown} action @param {Record<string, unknown>} [more] */
export const button = (id, name, action, more) => h('button', { id, type: 'button', onclick: () => attempt(action), ...more }, name);

/** @param {string} id @param {string} value @param {Entry[]} choices @param {(value: string) => void} pick */
export const select = (id, value, choices, pick) =>
  h('select', { id, value, onchange: (/** @type {Event} */ event) => pick(fieldOf(event).value) }, choices.map((it) => h('option', { value: it.id }, it.name)));

/** @param {string} id @param {string} value @param {(value: string) => void} take @param {Record<string, unknown>} [more] */
export const input = (id, value, take, more) =>
  h('input', { id, value, autocomplete: 'off', spellcheck: 'false', oninput: (/** @type {Event} */ event) => take(fieldOf(event).value), ...more });

/** @param {string} name @param {Child[]} control */
export const field = (name, ...control) => h('label.field', h('span', name), control);

/** Enter in any of its fields does the action. @param {() => unknown} action @param {Child[]} children */
export const form = (action, ...children) => h('form', { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), attempt(action)) }, children);

/** @param {Line} line */
export const said = ({ tone, text }) => h('div.said', { class: tone }, text);

/** What to tell of an error, which is nothing for a call that was ended on purpose. @param {unknown} error */
export const messageOf = (error) => (error instanceof Ended ? '' : error instanceof Error ? error.message : `${error}`);

/** Does something, and shows why if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (messageOf(error)) await show(t('couldNot'), h('p.said', { id: 'failure' }, messageOf(error)));
  }
}

/**
 * Opens the dialog, and gives whether it was left by its main button.
 * @param {string} title
 * @param {Child} body
 * @param {string} [yes] The name of that button.
 * @returns {Promise<boolean>}
 */
export function show(title, body, yes) {
  return new Promise((resolve) => {
    const leave = (/** @type {boolean} */ isYes) => (dialog.close(), resolve(isYes));
    dialog.oncancel = () => resolve(false);
    dialog.replaceChildren(form(() => leave(true), h('h2', { id: 'dialog-title' }, title), body,
      h('div.row.end', button('close', t(yes ? 'cancel' : 'close'), () => leave(false)), yes && h('button.primary', { id: 'yes' }, yes))));
    if (!dialog.open) dialog.showModal();
  });
}

/** Gives nothing if it is cancelled. @param {string} title @param {string} question @param {string} usual */
export async function askText(title, question, usual) {
  let typed = usual;
  const isGiven = await show(title, field(question, input('answer', usual, (text) => (typed = text), { required: true, autofocus: true })), t('ok'));
  return isGiven ? typed.trim() : '';
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that asks for a file. An error in `take` gets the file's name in front.
 * @param {string} id @param {string} name @param {string} accept @param {(bytes: Uint8Array) => Promise<unknown>} take
 */
export function fileButton(id, name, accept, take) {
  const onchange = (/** @type {Event} */ event) => attempt(async () => {
    const file = fieldOf(event).files?.[0];
    const bytes = file && new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    fieldOf(event).value = '';
    if (bytes) await take(bytes).catch((error) => Promise.reject(messageOf(error) && `${file.name}: ${messageOf(error)}`));
  });
  return h('label.button', name, h('input.unseen', { id, type: 'file', accept, onchange }));
}
