// In the picker: one slot with its description and its modifiers, or one modifier with the slots that it can go on.

import { stepper } from './controls.js';
import { h } from './dom.js';
import { adjust, fittingModifiers, listed, modifiersOf, slotName, toggled } from './list.js';
import { emblem, slotLook } from './looks.js';
import { section } from './parts.js';
import { slotText } from './roles.js';
import { guide, lobby, set } from './state.js';
import { t } from './text.js';

/** @param {string | null} inspected A slot's id, or a modifier's after a `+`. */
export const inspect = (inspected) => set({ inspected });

/**
 * Puts a modifier on one copy of a slot, or takes it off. A slot that is not in the list stays out of it.
 * @param {string} slot
 * @param {string} modifier
 */
function toggle(slot, modifier) {
  if (listed().has(slot)) adjust([[slot, -1], [toggled(slot, modifier), 1]]);
  inspect(toggled(slot, modifier));
}

/** @param {string} slot */
function slotPanel(slot) {
  const modifiers = fittingModifiers(slot).map(({ id, name }) =>
    h('button.chip.action', { id: `toggle-${id}`, 'aria-pressed': modifiersOf(slot).includes(id), onclick: () => toggle(slot, id) }, name));
  return [
    h('div.row', emblem(slotLook(slot)), h('b.grow', slotName(slot)), stepper('copies', slotName(slot), listed().get(slot) ?? 0, (step) => adjust([[slot, step]]))),
    modifiers.length > 0 && section('toggles', t('modifiers'), h('div.chips', modifiers)),
    slotText(slot),
  ];
}

/** @param {string} modifier */
function modifierPanel(modifier) {
  const { name, about } = guide().modifiers.find(({ id }) => id === modifier) ?? {};
  const takesIt = (/** @type {string} */ slot) => !modifiersOf(slot).includes(modifier) && fittingModifiers(slot).some(({ id }) => id === modifier);
  const holder = (/** @type {string} */ slot) => {
    const onclick = () => {
      adjust([[slot, -1], [toggled(slot, modifier), 1]]);
      inspect(null);
    };
    return h('button.row.answer', { id: `put-on-${slot}`, onclick }, emblem(slotLook(slot)), slotName(slot));
  };
  const holders = [...new Set([...listed().keys(), lobby().fill ?? ''])].filter(takesIt);
  return [h('b', name), h('p', about), h('p.faint', t(holders.length ? 'whoGetsIt' : 'nobodyTakesIt')), holders.map(holder)];
}

/** @param {string} inspected */
export const inspector = (inspected) => [
  h('button.quiet.back-link', { id: 'back', onclick: () => inspect(null) }, `‹ ${t('allRoles')}`),
  inspected.startsWith('+') ? modifierPanel(inspected.slice(1)) : slotPanel(inspected),
];
