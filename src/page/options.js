// The house rules. The organiser changes them, and everyone can read them all.

/** @import { Named, Option } from './types.js' */

import { select, yesOrNo } from './controls.js';
import { fieldOf, h } from './dom.js';
import { notify } from './notices.js';
import { change, changesUnderWay } from './outbox.js';
import { section } from './parts.js';
import { isFound, openSheet, searchBox, sheet } from './sheets.js';
import { lobby, screen } from './state.js';
import { capital, t } from './text.js';

const openRules = () => openSheet(rulesSheet, { isTall: true });

export function rulesButton() {
  const { options } = lobby();
  const edited = options.filter((option) => option.edited).length;
  return options.length > 0 && h('button', { id: 'options', 'data-means': '', onclick: openRules }, t('options'), edited > 0 && h('b.count', edited));
}

function rulesSheet() {
  const [{ options }, { organiser }] = [lobby(), screen()];
  // A player sees the changed ones first. The organiser's must not move as they are changed.
  const changed = options.filter((option) => option.changed && !organiser);
  const [clocks, rules] = [true, false].map((clock) => options.filter((option) => option.clock === clock && !changed.includes(option)));
  const group = (/** @type {'changedRules' | 'rules' | 'clocks'} */ title, /** @type {Option[]} */ some) =>
    some.length > 0 && section(title, t(title), h('div.rules', some.map(rule)));
  return sheet(t('options'), group('changedRules', changed), group('clocks', clocks), group('rules', rules));
}

/** @param {Option} option */
const title = ({ id, name }) => capital(name === id ? name.replaceAll('-', ' ') : name);

/** @param {Option} option */
const rule = (option) =>
  h('div.rule', { id: `rule-${option.id}`, class: [option.changed && 'changed', option.clock && 'timer'] },
    h('div.row', h('b.grow', { id: `label-${option.id}`, title: option.about }, title(option)), control(option)),
    !option.clock && h('small.faint', option.about),
    option.edited && screen().organiser &&
      h('button.quiet', { id: `reset-${option.id}`, onclick: () => change({ option: { id: option.id, value: null } }) }, t('reset')));

/** The value as it will be once the table has heard. @param {Option} option */
const valueOf = ({ id, value }) => changesUnderWay.findLast((setting) => setting.option?.id === id)?.option?.value ?? `${value}`;

/** @param {Option} option */
const itemsOf = (option) => valueOf(option).split(', ').filter(Boolean);

/**
 * @param {Option} option
 * @param {unknown} value
 */
const pick = ({ id }, value) => change({ option: { id, value: `${value}` } });

/** @param {Option} option */
function control(option) {
  const [{ items, min, max }, id, value, mayChange] = [option, `option-${option.id}`, valueOf(option), screen().organiser];
  if (typeof option.value === 'boolean') return yesOrNo(id, value === 'true', mayChange && ((value) => pick(option, value)));
  const names = items ? itemsOf(option).map((held) => items.find((item) => item.id === held)?.name ?? held).join(', ') || t('none') : null;
  // A rule that can have no value goes back to that by its reset button.
  const choices = value === '' && option.choices.length ? [{ id: '', name: t('none'), about: '' }, ...option.choices] : option.choices;
  if (!mayChange) return h('b.answered', { id }, names ?? choices.find((choice) => choice.id === value)?.name ?? value);
  if (names) return h('button.items', { id, onclick: () => openSheet(() => itemSheet(option.id), { isTall: true }) }, names);
  if (choices.length) return select(id, title(option), value, choices, (value) => pick(option, value));
  const onchange = (/** @type {Event} */ event) => {
    const field = fieldOf(event);
    if (field.checkValidity()) return pick(option, field.value);
    field.value = value;
    notify(`${title(option)}. ${t(max === undefined ? 'numberFrom' : 'numberBetween', min ?? 0, max)} ${t('stays', value)}`);
  };
  const isNumber = typeof option.value === 'number';
  return h('input', { id, type: isNumber ? 'number' : 'text', required: isNumber, min, max, value, onchange, 'aria-labelledby': `label-${option.id}` });
}

/** @param {string} id */
function itemSheet(id) {
  const option = /** @type {Option} */ (lobby().options.find((option) => option.id === id));
  const held = itemsOf(option);
  const chip = (/** @type {Named} */ item) => {
    const next = held.includes(item.id) ? held.filter((other) => other !== item.id) : [...held, item.id];
    return h('button.chip.action', { id: `item-${item.id}`, 'aria-pressed': held.includes(item.id), onclick: () => pick(option, next.join(', ')) }, item.name);
  };
  return sheet(title(option), h('button.quiet.back-link', { id: 'back', onclick: openRules }, `‹ ${t('options')}`),
    h('p.faint', option.about), searchBox(), h('div.chips', option.items?.filter(isFound).map(chip)));
}
