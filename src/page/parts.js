// Small pieces of interface that the screens share.

/** @import { Child } from './dom.js' */
/** @import { Fact, Invite, Line, Member } from './types.js' */

import { h } from './dom.js';
import { greet } from './link.js';
import { guide, state, ui } from './state.js';
import { store } from './storage.js';
import { capital, t } from './text.js';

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

/** @param {keyof typeof ICONS} name */
export const icon = (name) => h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d: ICONS[name] }));

/**
 * @param {string} name
 * @param {number} number
 */
export const avatar = (name, number) => h('span.avatar', { class: `hue-${number % 8}`, 'aria-hidden': true }, [...name][0].toUpperCase());

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export const section = (id, title, ...children) => h('section', { id }, h('h2', title), children);

/** @param {string} lang */
function pickLanguage(lang) {
  store('lang', (state.lang = lang));
  greet();
  ui.redraw();
}

/** A language's name for itself. @param {string} lang */
const languageName = (lang) => capital(new Intl.DisplayNames([lang], { type: 'language' }).of(lang) ?? lang);

/** A switch between English and Spanish, or a menu if the pack has further languages. */
export function languageButton() {
  const languages = state.guide?.languages ?? [];
  if (languages.length <= 2) {
    return h('button.quiet.language', { id: 'language', onclick: () => pickLanguage(state.lang === 'es' ? 'en' : 'es') }, t('otherLanguage'));
  }
  const value = languages.includes(state.lang) ? state.lang : 'en';
  /** @param {Event} event */
  const onchange = (event) => pickLanguage(/** @type {HTMLSelectElement} */ (event.target).value);
  return h('select.language', { id: 'language', 'aria-label': t('language'), value, onchange },
    languages.map((lang) => h('option', { value: lang }, languageName(lang))));
}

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

/** A member's standing, where it is worth a word. @param {Member} member */
export function standing(member) {
  if (member.bot) return t('bot');
  if (member.open) return t('openSeat');
  return member.online ? '' : t('away');
}

/** @param {Fact[]} all */
export function facts(all) {
  const bars = all.flatMap(({ text, bar }) => (bar ? h('span.bar', h('small', capital(text)), h('progress', { max: bar[1], value: bar[0], 'aria-hidden': true })) : []));
  const labels = all.filter((fact) => !fact.bar).map((fact) => capital(fact.text));
  return [bars.length > 0 && h('span.bars', bars), labels.length > 0 && h('small.facts', labels.join(' · '))];
}

/** @param {Line} line */
export function storyLine({ kind, id, text, secret, heard_by: heardBy }) {
  if (kind === 'phase') return h('li.phase', h('h2', text));
  return h('li', { class: [kind, secret && 'secret', id === ':ballot' && 'faint'] }, secret && [icon('lock'), h('span.unseen', `${t('secret')}: `)],
    h('span', text, heardBy && h('small.faint', t('heardBy', heardBy))));
}

/**
 * @param {Invite} invite
 * @param {string} about
 */
export function invitation({ url, qr }, about) {
  const squares = qr.flatMap((row, y) => [...row].map((dark, x) => (dark === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  const viewBox = `-3 -3 ${qr.length + 6} ${qr.length + 6}`;
  return h('div.invitation',
    h('svg.qr', { viewBox, role: 'img', 'aria-label': t('qr') }, h('path', { d: squares.join('') })),
    h('p.faint', about),
    h('p.address', url));
}

export const joinInvitation = () => invitation(guide().invite, t(guide().invite.local ? 'localOnly' : 'scan'));
