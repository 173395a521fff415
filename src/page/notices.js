// Tells the player when something that they did has had no effect.

import { h } from './dom.js';
import { seatShown, state, ui } from './state.js';
import { t } from './text.js';

const TOAST_MS = 3000;

/** Each stays until it is dismissed. One with a seat is that seat's secret. @type {{ text: string, seat: number }[]} */
let notices = [];
let toastTimer = 0;

/** @param {string} text */
export function notify(text, seat = 0) {
  notices = [...notices.filter((old) => old.text !== text || old.seat !== seat), { text, seat }];
  ui.redraw();
}

export const clearNotices = () => (notices = []);

export function noticeCard() {
  const shown = notices.filter(({ seat }) => !seat || seat === seatShown() || state.screen?.game?.cast || state.screen?.game?.view.outcome);
  const onclick = () => {
    notices = notices.filter((notice) => !shown.includes(notice));
    ui.redraw();
  };
  return shown.length > 0 && h('div.notice', { id: 'notice', role: 'alert' },
    h('div.grow', shown.map(({ text }) => h('p', text))), h('button', { id: 'dismiss', onclick }, t('ok')));
}

/** A remark that goes away by itself. @param {string} text */
export function toast(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById('toast'));
  // An open dialog covers everything outside it.
  (document.querySelector('dialog[open]') ?? document.body).append(box);
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}
