// The organiser's sheet for picking the roles.

/** @import { Named, Role } from './types.js' */

import { fieldOf, h } from './dom.js';
import { change, changesUnderWay } from './outbox.js';
import { yesOrNo } from './parts.js';
import { roleText } from './roles.js';
import { stepper } from './settings.js';
import { confirmFirst, isFound, openSheet, searchBox, sheet } from './sheets.js';
import { guide, lobby, screen, set, ui } from './state.js';
import { t } from './text.js';

export const pickerButton = () => h('button', { id: 'pick-roles', onclick: () => openSheet(pickerSheet, { isTall: true }) }, t('pickRoles'));

/** How many there are of each slot, once the table has heard. */
function counts() {
  const sent = changesUnderWay.map((setting) => setting.follow ?? setting.roles).findLast((list) => typeof list === 'string');
  if (sent === undefined) return new Map(screen().slots.filter((slot) => !slot.fills).map((slot) => [slot.id, slot.count]));
  return new Map(sent.split(' ').filter(Boolean).map((word) => word.split('*')).map(([id, count]) => [id, Number(count)]));
}

const follows = () => lobby().follows || !lobby().custom_roles;

/** @param {Map<string, number>} list */
function send(list, isFollowing = follows()) {
  const text = [...list].filter(([, count]) => count > 0).map(([id, count]) => `${id}*${count}`).join(' ');
  change(isFollowing ? { follow: text } : { roles: text });
}

/**
 * @param {string} id
 * @param {number} step
 */
const adjust = (id, step) => send(counts().set(id, (counts().get(id) ?? 0) + step));

/** @param {boolean} isFollowing */
function setFollowing(isFollowing) {
  const whole = new Map();
  screen().slots.forEach(({ id, count }) => whole.set(id, (whole.get(id) ?? 0) + count));
  if (isFollowing) change({ follow: null });
  else send(whole, false);
}

/** @param {Named & Partial<Role> & { roles?: string[] }} entry */
function row(entry) {
  const { id, name, about, side = '', actions = [], modifiers = [], roles = [] } = entry;
  const members = guide().roles.filter((role) => roles.includes(role.id)).map((role) => role.name);
  const addWith = (/** @type {Named} */ modifier) => h('button.chip', { id: `add-${id}-${modifier.id}`, onclick: () => adjust(`${id}+${modifier.id}`, 1) }, `+ ${modifier.name}`);
  const count = counts().get(id) ?? 0;
  return h('li.row.pick', { id: `pick-${id}`, class: count > 0 && 'picked' },
    h('details.grow', h('summary', name), roleText({ about, side, actions }), members.length > 0 && h('p.faint', members.join(', ')),
      h('div.chips', guide().modifiers.filter((modifier) => modifiers.includes(modifier.id)).map(addWith))),
    stepper(`count-${id}`, name, count, (step) => adjust(id, step)));
}

/** A box for a list from a forum or a chat. Its text stays, so that a list that is refused can be mended. */
function pasteBox() {
  /** @param {Event} event */
  const oninput = (event) => set({ pastedRoles: fieldOf(event).value });
  const use = () => change({ roles: ui.pastedRoles });
  return h('details.kind', { id: 'paste' }, h('summary', t('pasteRoles')), h('div.stack',
    h('textarea', { id: 'pasted-roles', rows: 6, 'aria-label': t('pasteRoles'), value: ui.pastedRoles, oninput }),
    h('button', { id: 'use-pasted', disabled: !ui.pastedRoles.trim(), onclick: use }, t('usePasted'))));
}

function pickerSheet() {
  const [{ roles, sides, groups }, { slots }, listed] = [guide(), screen(), counts()];
  const total = [...listed.values()].reduce((sum, count) => sum + count, 0);
  const kinds = [
    ...sides.map((side) => ({ ...side, entries: roles.filter((role) => role.dealt && role.side === side.id) })),
    { id: ':groups', name: t('groups'), entries: groups },
    { id: ':others', name: t('otherSlots'), entries: slots.filter((slot) => /[|+]/.test(slot.id)).map((slot) => ({ ...slot, about: '' })) },
  ].filter((kind) => kind.entries.length > 0);
  const isShort = roles.length <= 16;
  const kind = (/** @type {typeof kinds[0]} */ { id, name, entries }) => {
    const picked = entries.reduce((sum, entry) => sum + (listed.get(entry.id) ?? 0), 0);
    return h('details.kind', { id: `kind-${id}`, open: isShort }, h('summary', name, picked > 0 && h('b', ` · ${picked}`)), h('ul.rows', entries.map(row)));
  };
  const summary = slots.map(({ name, count, fills }) => `${fills ? `${t('theRestAre')} ` : ''}${name}${count > 1 ? ` ×${count}` : ''}`);
  return sheet(t('listed', total, lobby().players),
    h('p.summary.small', { id: 'picked', role: 'status' }, summary.join(' · ')), searchBox(),
    ui.search.trim() ? h('ul.rows', { id: 'found' }, kinds.flatMap((kind) => /** @type {Named[]} */ (kind.entries)).filter(isFound).map(row)) : [
      kinds.map(kind),
      pasteBox(),
      h('div.row.small', { id: 'following' }, h('span.grow', h('b', t('follows')), h('small.faint', t('followsAbout'))), yesOrNo('follow', follows(), setFollowing)),
      h('button', { id: 'suggested', disabled: !lobby().custom_roles, onclick: () => confirmFirst(t('suggested'), t('losesRoles'), () => change({ roles: null })) }, t('suggested')),
    ]);
}
