// Small pieces of interface that the screens share.

/** @import { Child } from './dom.js' */
/** @import { Fact, Invite, Line, Member } from './types.js' */

import { h } from './dom.js';
import { icon } from './icons.js';
import { greet } from './link.js';
import { game, guide, mySeat, state, ui } from './state.js';
import { store } from './storage.js';
import { capital, t } from './text.js';

/** The table keeps a text as one line, so this stands for a break in it. */
export const LINE_BREAK = '↵';

/**
 * @param {string} name
 * @param {number} number
 */
export const avatar = (name, number) => h('span.avatar', { class: `hue-${number % 8}`, 'aria-hidden': true }, [...name][0].toUpperCase());

export const deathMark = () => h('span.tick.death', { role: 'img', 'aria-label': t('died') }, icon('grave'));

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export const section = (id, title, ...children) => h('section', { id }, h('h2', title), children);

/** Where one screen has several seats, it says whose. Otherwise a short screen does without it. */
export const moveHeading = () => (game().cast || game().phone ? h('h2', `${t('yourMove')} · ${mySeat().name}`) : h('h2.spare-room', t('yourMove')));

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

/** A member's standing, where it is worth a word. @param {Member} member */
export function standing(member) {
  if (member.bot) return t('bot');
  if (member.open) return t('openSeat');
  return member.online ? '' : t('away');
}

/** @param {Fact[]} all */
export function facts(all) {
  const bars = all.flatMap(({ text, bar }) => (bar ? h('span.bar', h('small', capital(text)), h('progress', { max: bar[1], value: bar[0], 'aria-hidden': true })) : []));
  const labels = all.filter((fact) => !fact.bar).map((fact, at) => [at > 0 && ' · ', h('span', capital(fact.text))]);
  return [bars.length > 0 && h('span.bars', bars), labels.length > 0 && h('small.facts', labels)];
}

/** @param {Line} line */
export function storyLine({ kind, id, text, secret, heard_by: heardBy }) {
  if (kind === 'phase') return h('li.phase', h('h2', text));
  // Further lines are set in, so that a will cannot pass for news of its own.
  const [first, ...more] = kind === 'chat' ? [text] : text.split(LINE_BREAK);
  return h('li', { class: [kind, secret && 'secret', id === ':ballot' && 'faint'] }, secret && [icon('lock'), h('span.unseen', `${t('secret')}: `)],
    h('span', first, more.length > 0 && h('span.continued', more.join('\n')), heardBy && h('small.faint', t('heardBy', heardBy))));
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
    h('div', h('p.faint', withFlags(about)), h('p.address', url.replace(/^http:\/\/|\/$/g, ''))));
}

/** A command's flag stays on one line, and can be copied as it is. @param {string} text */
const withFlags = (text) => text.split(/(--\w+)/).map((part, at) => (at % 2 ? h('span.flag', part) : part));

export const joinInvitation = () => invitation(guide().invite, t(guide().invite.local ? 'localOnly' : 'scan'));
