// The role list that the organiser is making: what it holds, and the edits to it. An edit changes nothing else.

import { change, intended } from './outbox.js';
import { guide, lobby, screen } from './state.js';

/**
 * How many there are of each slot, once the table has heard. A list that is drawn from several has none.
 * @returns {Map<string, number>}
 */
export function listed() {
  const [sent, list] = [intended('list'), new Map()];
  const written = sent?.match(/[^\s,]+\*\d+/g)?.map((word) => word.split('*'));
  if (written || sent === '') return new Map(written?.map(([id, count]) => [id, Number(count)]));
  // Seats that a mode fills are not part of the list, but those of a stretched list are.
  const slots = screen().slots.filter((slot) => !lobby().drawn_from.length && (!slot.fills || lobby().follows));
  slots.forEach(({ id, count }) => list.set(id, (list.get(id) ?? 0) + count));
  return list;
}

export const listLength = () => [...listed().values()].reduce((sum, count) => sum + count, 0);

/** Whether the organiser has a list of their own, of a fixed length. */
export const isOwnList = () => intended('list') !== undefined || (lobby().custom_roles && !lobby().follows);

/**
 * Adds so many of each slot to a list, and makes that the table's.
 * @param {[string, number][]} steps
 */
export function adjust(steps, list = listed()) {
  steps.forEach(([id, step]) => list.set(id, Math.max(0, (list.get(id) ?? 0) + step)));
  change({ list: [...list].filter(([, count]) => count > 0).map(([id, count]) => `${id}*${count}`).join(', ') });
}

/** @param {string} slot */
export const modifiersOf = (slot) => slot.split('+').slice(1);

/**
 * A slot with a modifier put on it or taken off, spelt as the table spells it.
 * @param {string} slot
 * @param {string} modifier
 */
export function toggled(slot, modifier) {
  const kept = guide().modifiers.filter(({ id }) => modifiersOf(slot).includes(id) !== (id === modifier));
  return [slot.split('+')[0], ...kept.map(({ id }) => id)].join('+');
}

/** The modifiers that a slot has or could also take. @param {string} slot */
export function fittingModifiers(slot) {
  const role = guide().roles.find(({ id }) => id === slot.split('+')[0] && !slot.includes('|'));
  return guide().modifiers.filter(({ id, clashes }) => role?.modifiers.includes(id) && !modifiersOf(slot).some((held) => clashes.includes(held)));
}

/** "Cop (One-shot) / Doctor". @param {string} slot */
export function slotName(slot) {
  const { roles, groups, modifiers } = guide();
  const name = (/** @type {string} */ word) => {
    const base = [...roles, ...groups].find(({ id }) => id === word.split('+')[0])?.name ?? word;
    const added = modifiers.filter(({ id }) => modifiersOf(word).includes(id)).map((modifier) => modifier.name);
    return added.length ? `${base} (${added.join(', ')})` : base;
  };
  return slot.split('|').map(name).join(' / ');
}
