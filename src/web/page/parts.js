// What the screens share: the page's own state, and small pieces of interface.

import { h } from './dom.js';
import { setLang, state } from './link.js';
import { t } from './text.js';

/** What the reader has opened or picked. `sheet` draws the dialog, and `sheet.action` is what it is writing for. */
export const ui = { tab: 'table', sheet: null, action: null, decoy: null, revealed: false, read: 0, redraw: null };

export function set(changes) {
  Object.assign(ui, changes);
  ui.redraw();
}

const ICONS = {
  moon: 'M20.5 14.5A9 9 0 0 1 9.5 3.5a9 9 0 1 0 11 11z',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5',
  table: 'M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18 14.5a6 6 0 0 1 3.5 5.5',
  chat: 'M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z',
  role: 'M7 2.5h10a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM12 8l3 4-3 4-3-4z',
  organise: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z',
  grave: 'M6 20V10a6 6 0 0 1 12 0v10M3 20h18M10 11h4M10 15h4',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  cross: 'M6 6l12 12M18 6 6 18',
  send: 'M12 19V5M6 11l6-6 6 6',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v1a4 4 0 0 0 3.5 4M17 6h3v1a4 4 0 0 1-3.5 4M12 15v5M8 20h8',
};

export const icon = (name) => h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d: ICONS[name] }));

export const avatar = (name, number) =>
  h('span.avatar', { class: `hue-${number % 8}`, 'aria-hidden': true }, [...name][0].toUpperCase());

export const section = (id, title, ...children) => h('section', { id }, h('h2', title), children);

export const languageButton = () =>
  h('button.quiet.language', { id: 'language', onclick: () => setLang(state.lang === 'es' ? 'en' : 'es') }, t('otherLanguage'));

/** A member's standing, where it is worth a word. */
export function standing(member) {
  if (member.bot) return t('bot');
  if (member.open) return t('openSeat');
  return member.online ? '' : t('away');
}

export const closeSheet = () => set({ sheet: null });

export const sheet = (title, ...children) => [
  h('header', h('h2', { id: 'sheet-title' }, title), h('button.round', { 'aria-label': t('close'), onclick: closeSheet }, icon('cross'))),
  h('div.sheet-body', children),
];

/** Asks before doing something that cannot be taken back. */
export function confirmFirst(title, about, proceed) {
  const onclick = () => {
    closeSheet();
    proceed();
  };
  set({ sheet: () => sheet(title, h('p', about), h('button.primary', { id: 'confirm', onclick }, t('confirm'))) });
}

/** A form with one line of text, which is cleared once `submit` has succeeded. */
export function lineForm(id, attributes, button, submit) {
  async function onsubmit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    const input = form.querySelector('input');
    const typed = input.value;
    if (!typed.trim() || form.isSending) return;
    form.isSending = true;
    const isDone = await submit(typed);
    form.isSending = false;
    if (isDone && input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
  }
  const input = h('input', { id: `${id}-text`, autocomplete: 'off', 'aria-label': attributes.placeholder, ...attributes });
  return h('form.line', { id, onsubmit }, input, button);
}

export function invitation({ url, qr }, about) {
  const squares = qr.flatMap((row, y) => [...row].map((dark, x) => (dark === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  const viewBox = `-3 -3 ${qr.length + 6} ${qr.length + 6}`;
  return h('div.invitation',
    h('svg.qr', { viewBox, role: 'img', 'aria-label': t('qr') }, h('path', { d: squares.join('') })),
    h('p.faint', about),
    h('p.address', url));
}

export const joinInvitation = () => invitation(state.guide.invite, t(state.guide.invite.local ? 'localOnly' : 'scan'));

/** The public role list. A role's name opens its description. */
export function roleList() {
  const chip = ({ id, name, count }) => {
    const [base, ...added] = id.includes('|') ? [id] : id.split('+');
    const entry = [...state.guide.roles, ...state.guide.groups].find((entry) => entry.id === base);
    const modifiers = () => state.guide.modifiers.filter((it) => added.includes(it.id)).map((it) => h('dl', h('dt', it.name), h('dd', it.about)));
    const onclick = () => set({ sheet: () => sheet(name, entry?.actions ? roleText(entry) : h('p', entry?.about || name), modifiers()) });
    return h('button.chip', { onclick }, name, count > 1 && h('b', `×${count}`));
  };
  const { slots, lists } = state.screen;
  if (lists) return h('div.card', h('p.faint', t('oneOfLists')), h('ul.rows.small', lists.map((list) => h('li.row', list))));
  return h('div.chips', slots.map(chip));
}

export function roleText(role, sideName) {
  const side = state.guide.sides.find((side) => side.id === role.side);
  const entries = [...role.actions, { ...side, name: sideName ?? side.name }].filter((entry) => entry.about);
  return [role.about && h('p', role.about), h('dl', entries.map((entry) => [h('dt', entry.name), h('dd', entry.about)]))];
}
