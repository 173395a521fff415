// The roles, for anyone to read: the list in play, and the guide to them all.

/** @import { Named, Role, Slot } from './types.js' */

import { h } from './dom.js';
import { isFound, openSheet, searchBox, sheet } from './sheets.js';
import { guide, screen } from './state.js';
import { t } from './text.js';

/** @param {Named[]} entries */
const definitions = (entries) => h('dl', entries.filter((entry) => entry.about).map(({ name, about }) => [h('dt', name), h('dd', about)]));

/**
 * @param {Pick<Role, 'about' | 'side' | 'actions'>} role
 * @param {string} [sideName]
 */
export function roleText({ about, side: id, actions }, sideName) {
  const sides = guide().sides.filter((side) => side.id === id).map((side) => ({ ...side, name: sideName ?? side.name }));
  return [about && h('p', about), definitions([...actions, ...sides])];
}

/** @param {Role} role */
const roleEntry = (role) => h('details', { id: `about-${role.id}` }, h('summary', role.name), roleText(role));

/** What a slot can give. Its id has roles and groups with `|` between them, each with any `+` modifiers. @param {Slot} slot */
function slotSheet({ id, name }) {
  const words = id.split('|').map((word) => word.split('+'));
  const groups = guide().groups.filter((group) => words.some(([base]) => base === group.id));
  const ids = [...words.map(([base]) => base), ...groups.flatMap((group) => group.roles)];
  const roles = guide().roles.filter((role) => ids.includes(role.id));
  return sheet(name, definitions(groups), roles.length === 1 ? roleText(roles[0]) : [h('p.faint', t('oneOfRoles')), h('div.entries', roles.map(roleEntry))],
    definitions(guide().modifiers.filter((modifier) => words.some((word) => word.indexOf(modifier.id) > 0))));
}

/** The public role list. A name opens its description. */
export function roleList() {
  const { slots, lists } = screen();
  if (lists) return h('div.card', h('p.faint', t('oneOfLists')), h('ul.rows.small', lists.map((list) => h('li.row', list))));
  const chip = (/** @type {Slot} */ slot) =>
    h('button.chip', { 'data-harmless': true, onclick: () => openSheet(() => slotSheet(slot), { stays: true }) }, slot.name, slot.count > 1 && h('b', `×${slot.count}`));
  return h('div.chips', { id: 'slots' }, slots.map(chip));
}

function guideSheet() {
  const { sides, roles, modifiers } = guide();
  const bySide = sides.map((side) => ({ side, found: roles.filter((role) => role.side === side.id && (isFound(role) || isFound(side))) }));
  const added = modifiers.filter(isFound);
  return sheet(t('allRoles'), searchBox(),
    bySide.map(({ side, found }) => found.length > 0 && h('div.entries', { id: `side-${side.id}` }, h('h3', side.name), found.map(roleEntry))),
    added.length > 0 && [h('h3', t('modifiers')), definitions(added)]);
}

export const guideButton = () =>
  h('button', { id: 'all-roles', 'data-harmless': true, onclick: () => openSheet(guideSheet, { stays: true, isTall: true }) }, t('allRoles'));
