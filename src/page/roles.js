// The roles, for anyone to read: the list in play, and the guide to them all.

/** @import { Named, Role, Slot } from './types.js' */

import { h } from './dom.js';
import { emblem, rolesOf, slotLook, tint, tokenFace } from './looks.js';
import { isFound, openSheet, searchBox, sheet } from './sheets.js';
import { guide, screen, state } from './state.js';
import { t } from './text.js';

/**
 * In the order of the reader's language.
 * @template {{ name: string }} T
 * @param {T[]} entries
 */
export const byName = (entries) => [...entries].sort((one, other) => one.name.localeCompare(other.name, state.lang));

/** @param {Named[]} entries */
const definitions = (entries) => h('dl', entries.filter((entry) => entry.about).map(({ name, about }) => [h('dt', name), h('dd', about)]));

/**
 * @param {Pick<Role, 'about' | 'side' | 'actions'>} role
 * @param {string} [sideName]
 */
export function roleText({ about, side: id, actions }, sideName) {
  const sides = guide().sides.filter((side) => side.id === id).map((side) => ({ ...side, name: sideName ?? side.name }));
  // A role with no text of its own is described by its actions' texts.
  return [about && h('p', about), definitions([...actions.filter((action) => !about.includes(action.about)), ...sides])];
}

/** @param {Role} role */
const roleEntry = (role) => h('details', { id: `about-${role.id}` }, h('summary.row', emblem(slotLook(role.id)), h('span.grow', role.name)), roleText(role));

/** What a slot can give, and what its modifiers do. @param {string} slot */
export function slotText(slot) {
  const [roles, words] = [rolesOf(slot), slot.split(/[|+]/)];
  const [groups, modifiers] = [guide().groups, guide().modifiers].map((all) => definitions(all.filter(({ id }) => words.includes(id))));
  return [groups, roles.length === 1 ? roleText(roles[0]) : [h('p.faint', t('oneOfRoles')), h('div.entries', byName(roles).map(roleEntry))], modifiers];
}

/** The public role list, as cards. A tap on one opens its description, unless it is given something else to do. @param {() => unknown} [onclick] */
export function roleList(onclick) {
  const { slots, spare, lists } = screen();
  if (lists) return h('div.card.lists', { id: 'slots' }, h('p.faint.small', t('oneOfLists')), h('ul.rows.small', lists.map((list) => h('li.row', list))));
  const token = (/** @type {Slot} */ { id, name, count }) => {
    const look = slotLook(id);
    const describe = () => openSheet(() => sheet(name, h('div.portrait', emblem(look)), slotText(id)), { stays: true });
    return h('button.token', { style: tint(look.side), 'data-harmless': true, onclick: onclick ?? describe }, tokenFace(look, name, count > 1 && `×${count}`));
  };
  // A role may be both in the list and in the seats that it leaves over.
  const total = (/** @type {string} */ id) => slots.reduce((sum, slot) => sum + (slot.id === id ? slot.count : 0), 0);
  const distinct = slots.filter((slot) => slot === slots.find(({ id }) => id === slot.id));
  return slots.length > 0 && h('div.tokens', { id: 'slots' }, distinct.map((slot) => token({ ...slot, count: total(slot.id) })),
    spare > 0 && h('span.token.spare', { id: 'spare' }, h('span.label', t('spareCards', spare))));
}

function guideSheet() {
  const { sides, roles, modifiers } = guide();
  const bySide = sides.map((side) => ({ side, found: byName(roles.filter((role) => role.side === side.id && (isFound(role) || isFound(side)))) }));
  // A cast has no role list to put a modifier in.
  const added = (screen().game ?? screen().lobby)?.cast ? [] : byName(modifiers.filter(isFound));
  return sheet(t('allRoles'), searchBox(),
    bySide.map(({ side, found }) => found.length > 0 && h('div.entries', { id: `side-${side.id}` }, h('h3', side.name), found.map(roleEntry))),
    added.length > 0 && [h('h3', t('modifiers')), definitions(added)]);
}

export const guideButton = () =>
  h('button', { id: 'all-roles', 'data-harmless': true, onclick: () => openSheet(guideSheet, { stays: true, isTall: true }) }, t('allRoles'));
