// Tells the player when something that they did has had no effect.

import { isVeiled } from './discretion.js';
import { h } from './dom.js';
import { seatShown, set, state, ui } from './state.js';
import { keepMemory, memory } from './storage.js';
import { t } from './text.js';

const TOAST_MS = 3000;

let toastTimer = 0;

/**
 * A notice stays until it is dismissed.
 * @param {string} text
 * @param {number} [seat] It is this seat's secret, and waits for them across a reload.
 */
export function notify(text, seat) {
  if (!seat) return set({ notices: [...ui.notices.filter((old) => old !== text), text] });
  memory.notices = [...memory.notices.filter((old) => old.text !== text || old.seat !== seat), { text, seat }];
  keepMemory();
  ui.redraw();
}

export function noticeCard() {
  const game = state.screen?.game;
  const own = memory.notices.filter(({ seat }) => game && (seat === seatShown() || game.cast || game.view.outcome));
  const card = (/** @type {string[]} */ texts, /** @type {Element} */ button) =>
    h('div.notice', { id: 'notice', role: 'alert' }, h('div.grow', texts.map((text) => h('p', text))), button);
  if (ui.notices.length) return card(ui.notices, h('button', { id: 'dismiss', onclick: () => set({ notices: [] }) }, t('ok')));
  if (!own.length) return null;
  if (isVeiled()) return card([t('privateNotice')], h('button', { id: 'show-notice', onclick: () => set({ revealed: true }) }, t('show')));
  const onclick = () => {
    memory.notices = memory.notices.filter((notice) => !own.includes(notice));
    keepMemory();
    set({ revealed: false });
  };
  return card(own.map(({ text }) => text), h('button', { id: 'dismiss', onclick }, t('ok')));
}

/** A refusal in a secret phase. It goes in the small print, since a toast would show which roles get one. @param {string} text */
export const remark = (text) => set({ remark: text, tab: 'table' });

/** A remark that goes away by itself. @param {string} text */
export function toast(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById('toast'));
  // An open dialog covers everything outside it.
  (document.querySelector('dialog[open]') ?? document.body).append(box);
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}
