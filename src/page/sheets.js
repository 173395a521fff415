// The sheet that rises over the page.

/** @import { Child } from './dom.js' */
/** @import { Sheet } from './state.js' */

import { fieldOf, h } from './dom.js';
import { icon } from './icons.js';
import { noticeCard } from './notices.js';
import { set, ui } from './state.js';
import { t } from './text.js';

/** Back then closes what is open, and does not leave the site. */
export const catchBack = () => history.state || history.pushState('sheet', '');

/**
 * @param {Sheet['draw']} draw
 * @param {Omit<Sheet, 'draw'>} [how]
 */
export function openSheet(draw, how) {
  catchBack();
  set({ sheet: { draw, ...how }, search: '' });
}

export const closeSheet = () => set({ sheet: null });

addEventListener('popstate', closeSheet);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const sheet = (title, ...children) => [
  h('header', { id: 'sheet-header' }, h('h2', { id: 'sheet-title' }, title),
    h('button.round', { id: 'close', 'aria-label': t('close'), onclick: closeSheet }, icon('cross'))),
  noticeCard(),
  h('div.sheet-body', { id: 'sheet-body' }, children),
];

/**
 * Asks before doing something that cannot be taken back, or that affects everyone.
 * @param {string} title
 * @param {string | (() => Child)} about
 * @param {() => unknown} proceed
 */
export function confirmFirst(title, about, proceed) {
  const onclick = () => {
    closeSheet();
    proceed();
  };
  openSheet(() => sheet(title, typeof about === 'string' ? h('p', about) : about(),
    h('div.actions', h('button', { id: 'cancel', onclick: closeSheet }, t('cancel')), h('button.primary', { id: 'confirm', onclick }, t('confirm')))));
}

export function searchBox() {
  /** @param {Event} event */
  const oninput = (event) => set({ search: fieldOf(event).value });
  return h('input', { id: 'search', type: 'search', placeholder: t('search'), 'aria-label': t('search'), value: ui.search, oninput });
}

/** @param {string} text */
const folded = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Whether a name has what is in the search box, in any case and with or without accents. @param {{ name: string }} entry */
export const isFound = ({ name }) => folded(name).includes(folded(ui.search.trim()));
