// The house rules. The organiser changes them, and everyone can read them all.

/** @import { Named, Option } from './types.js' */

import { fieldOf, h } from './dom.js';
import { notify } from './notices.js';
import { change, changesUnderWay } from './outbox.js';
import { yesOrNo } from './parts.js';
import { select } from './settings.js';
import { isFound, openSheet, searchBox, sheet } from './sheets.js';
import { lobby, screen } from './state.js';
import { capital, t } from './text.js';

export function houseRules() {
  const { options } = lobby();
  const changed = options.filter((option) => option.changed);
  // A player sees the changed ones first. The organiser's must not move as they are changed.
  const ordered = screen().organiser ? options : [...changed, ...options.filter((option) => !option.changed)];
  const row = (/** @type {Option} */ option) =>
    h('div.row', { id: `rule-${option.id}`, class: [option.changed && 'changed', typeof option.value === 'string' && 'tall'] },
      h('span.grow', { id: `label-${option.id}` }, describe(option)), control(option));
  return options.length > 0 &&
    h('details.card', { id: 'options' }, h('summary', t('options'), changed.length > 0 && h('b', ` · ${t('changed', changed.length)}`)), h('div.rows.small', ordered.map(row)));
}

/** @param {Option} option */
const describe = ({ about, name }) => about || capital(name.replaceAll('-', ' '));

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
  const [{ choices, items, min, max }, id, value, mayChange] = [option, `option-${option.id}`, valueOf(option), screen().organiser];
  if (typeof option.value === 'boolean') return yesOrNo(id, value === 'true', mayChange && ((value) => pick(option, value)));
  const names = items ? items.filter((item) => itemsOf(option).includes(item.id)).map((item) => item.name).join(', ') || t('none') : null;
  if (!mayChange) return h('b.answered', { id }, names ?? choices.find((choice) => choice.id === value)?.name ?? value);
  if (names) return h('button', { id, onclick: () => openSheet(() => itemSheet(option.id), { isTall: true }) }, names);
  if (choices.length) return select(id, value, choices, (value) => pick(option, value));
  const onchange = (/** @type {Event} */ event) => {
    const field = fieldOf(event);
    if (field.checkValidity()) return pick(option, field.value);
    field.value = value;
    notify(`${describe(option)} ${t(max === undefined ? 'numberFrom' : 'numberBetween', min ?? 0, max)} ${t('stays', value)}`);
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
  return sheet(t('options'), h('p.faint', describe(option)), searchBox(), h('div.chips', option.items?.filter(isFound).map(chip)));
}
