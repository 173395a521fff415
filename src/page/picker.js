// The organiser's sheet for picking the roles: the list so far, and a card for each thing that can go into it.

/** @import { Named } from './types.js' */

import { fieldOf, h } from './dom.js';
import { setupNote } from './fairness.js';
import { icon } from './icons.js';
import { inspect, inspector } from './inspector.js';
import { adjust, isOwnList, listed, listLength, slotName } from './list.js';
import { emblem, slotLook, tint, tokenFace } from './looks.js';
import { notify } from './notices.js';
import { change } from './outbox.js';
import { section } from './parts.js';
import { byName } from './roles.js';
import { botCount, seatCount } from './seating.js';
import { isFound, openSheet, searchBox, sheet } from './sheets.js';
import { guide, lobby, screen, set, ui } from './state.js';
import { t } from './text.js';

export function openPicker() {
  ui.inspected = null;
  openSheet(pickerSheet, { isTall: true });
}

/** It keeps its height, so that the cards under it never move. */
function tray() {
  const [{ fill }, rest] = [lobby(), seatCount() + screen().spare - listLength()];
  const chip = (/** @type {[string, number]} */ [id, count]) =>
    h('button.chip', { id: `listed-${id}`, 'data-means': '', onclick: () => inspect(id) }, emblem(slotLook(id)), slotName(id), count > 1 && h('b', ` ×${count}`));
  return h('div.tray', { id: 'picked' }, h('div.chips', [...listed()].map(chip),
    !listLength() ? h('p.faint.small', t('emptyList')) : fill && h('span.chip.rest', emblem(slotLook(fill)), t('theRestAre', slotName(fill)), rest > 0 && h('b', ` ×${rest}`))));
}

/** A tap adds one. The count is of the role with any modifiers. @param {Named} entry */
function card({ id, name }) {
  const [look, copies] = [slotLook(id), [...listed()].filter(([slot]) => slot.split('+')[0] === id && !slot.includes('|'))];
  const count = copies.reduce((sum, [, count]) => sum + count, 0);
  const plainest = listed().has(id) ? id : copies.at(-1)?.[0] ?? id;
  return h('li.pick', { id: `pick-${id}`, class: count > 0 && 'picked', style: tint(look.side) },
    h('button.token', { id: `add-${id}`, 'aria-label': t('more', name), onclick: () => adjust([[id, 1]]) }, tokenFace(look, name, count > 0 && `${count}`)),
    h('button.corner', { id: `inspect-${id}`, 'aria-label': t('aboutRole', name), onclick: () => inspect(id) }, icon('info')),
    h('button.corner', { id: `drop-${id}`, 'aria-label': t('fewer', name), disabled: !count, onclick: () => adjust([[plainest, -1]]) }, icon('minus')));
}

function catalogue() {
  const { roles, sides, groups, modifiers } = guide();
  const kinds = [
    ...sides.map((side) => ({ ...side, entries: roles.filter((role) => role.dealt && role.side === side.id) })),
    { id: ':groups', name: t('groups'), entries: groups },
  ];
  // Sides of one role each would waste a row apiece.
  const [large, small] = [true, false].map((isLarge) => kinds.filter(({ entries }) => entries.length > 2 === isLarge));
  const found = (/** @type {typeof kinds} */ some) => byName(some.flatMap((kind) => kind.entries.filter((entry) => isFound(entry) || isFound(kind))));
  const shelf = (/** @type {string} */ id, /** @type {string} */ name, /** @type {Named[]} */ entries) =>
    entries.length > 0 && section(`kind-${id}`, name, h('ul.picks', entries.map(card)));
  const usable = byName(modifiers.filter((modifier) => isFound(modifier) && roles.some((role) => role.modifiers.includes(modifier.id))));
  return [
    large.map((kind) => shelf(kind.id, kind.name, found([kind]))),
    shelf(':others', large.length ? t('otherSides') : t('allRoles'), found(small)),
    usable.length > 0 && section('modifiers', t('modifiers'),
      h('div.chips', usable.map(({ id, name }) => h('button.chip', { id: `modifier-${id}`, onclick: () => inspect(`+${id}`) }, `+ ${name}`)))),
  ];
}

/** A mode that draws one of several lists has no one list to edit, until the organiser picks it. */
function drawnLists() {
  const choice = (/** @type {string[]} */ slots, /** @type {number} */ at) =>
    h('button.answer', { id: `drawn-${at + 1}`, onclick: () => adjust(slots.map((id) => [id, 1]), new Map()) },
      h('span.row', slots.map((id) => emblem(slotLook(id)))), h('small', screen().lists?.[at]));
  return [h('p.faint', t('pickOneList')), lobby().drawn_from.map(choice)];
}

/** The table takes no message over 8 KiB. */
const LIST_BYTES = 8000;

/** A box for a list from a forum or a chat. Its text stays, so that a list that is refused can be mended. */
function pasteBox() {
  const oninput = (/** @type {Event} */ event) => set({ pastedRoles: fieldOf(event).value });
  const isTooLong = () => new Blob([JSON.stringify(ui.pastedRoles)]).size > LIST_BYTES;
  const onclick = () => (isTooLong() ? notify(t('listTooLong')) : change({ list: ui.pastedRoles }));
  return section('paste', t('pasteRoles'),
    h('textarea', { id: 'pasted-roles', rows: 3, 'aria-label': t('pasteRoles'), value: ui.pastedRoles, oninput }),
    h('button', { id: 'use-pasted', disabled: !ui.pastedRoles.trim(), onclick }, t('usePasted')));
}

function pickerSheet() {
  const isDrawn = lobby().drawn_from.length > 0 && !isOwnList();
  const tools = h('div.line', { id: 'list-tools' }, !isDrawn && searchBox(),
    h('button', { id: 'clear', onclick: () => change({ list: '' }) }, t('clear')),
    h('button', { id: 'suggested', disabled: !lobby().custom_roles, onclick: () => change({ roles: null }) }, t('suggested')));
  const body = ui.inspected ? inspector(ui.inspected) : isDrawn ? [tools, drawnLists()] : [tools, catalogue(), pasteBox()];
  const [{ members, spare }, roles] = [screen(), isDrawn ? lobby().drawn_from[0].length : listLength()];
  const tally = [t('tally', roles, members.length, botCount()), spare > 0 && ` · ${t('spareBriefly', spare)}`];
  return [
    sheet(t('pickRoles'), !isDrawn && tray(), h('div.scroller.stack', { id: ui.inspected ? 'inspector' : 'catalogue' }, body)),
    h('footer.stack', { id: 'sheet-footer' }, setupNote('picker') || h('p.faint.small.hint', { id: 'tally' }, tally)),
  ];
}
