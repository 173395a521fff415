// The organiser's choices in the lobby: game, mode, bots, roles and house rules.

import { h } from './dom.js';
import { organise, state } from './link.js';
import { roleList, section, set, sheet } from './parts.js';
import { t } from './text.js';

const POLICIES = ['sensible', 'blind', 'random'];

const change = (setting) => organise({ change: setting });

function select(id, value, choices, pick, disabled = false) {
  const options = choices.map((choice) => h('option', { value: choice.id }, choice.name));
  return h('select', { id, value, disabled, onchange: (event) => pick(event.target.value) }, options);
}

const field = (label, control) => h('label.row', h('span.grow', label), control);

const stepper = (id, name, count, step) =>
  h('span.stepper', { id },
    h('button.round', { 'aria-label': t('fewer', name), disabled: count <= 0, onclick: () => step(-1) }, '−'),
    h('output', count),
    h('button.round', { 'aria-label': t('more', name), onclick: () => step(1) }, '+'));

export function settings() {
  const { lobby, members } = state.screen;
  const { modes } = state.guide;
  const policies = [...new Set([...POLICIES, lobby.bots])].map((id) => ({ id, name: POLICIES.includes(id) ? t(id) : id }));
  const bots = stepper('bots', t('bots'), lobby.players - members.length, (step) => change({ players: lobby.players + step }));
  return [
    section('setup', t('setup'),
      h('div.card.rows',
        field(t('game'), select('pack', lobby.pack, lobby.packs.map((id) => ({ id, name: id })), (pack) => change({ pack }))),
        modes.length > 1 && field(t('mode'), select('mode', lobby.mode.id, modes, (mode) => change({ mode }))),
        !lobby.cast && h('div.row', h('span.grow', t('bots')), bots),
        field(t('botStyle'), select('policy', lobby.bots, policies, (bots) => change({ bots })))),
      lobby.mode?.about && h('p.faint.small', lobby.mode.about)),
    !lobby.cast && section('roles', t('roles'), roleList(),
      h('button.quiet', { id: 'pick-roles', onclick: () => set({ sheet: rolePicker }) }, t('pickRoles'))),
  ];
}

function rolePicker() {
  const { roles, sides, groups } = state.guide;
  const { lobby, slots } = state.screen;
  const counts = new Map(slots.filter((slot) => !slot.fills).map((slot) => [slot.id, slot.count]));
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const adjust = (id, step) => {
    const next = new Map(counts).set(id, (counts.get(id) ?? 0) + step);
    change({ roles: [...next].filter(([, count]) => count > 0).map(([id, count]) => `${id}*${count}`).join(' ') });
  };
  const row = ({ id, name, about }) =>
    h('li.row', { class: counts.has(id) && 'picked' }, h('span.grow', h('b', name), about && h('small.faint.brief', about)),
      stepper(`count-${id}`, name, counts.get(id) ?? 0, (step) => adjust(id, step)));
  const list = (title, entries) => entries.length > 0 && [h('h3', title), h('ul.rows', entries.map(row))];
  const either = slots.filter((slot) => /[|+]/.test(slot.id));
  return sheet(t('listed', total, lobby.players),
    h('button', { disabled: !lobby.custom_roles, onclick: () => change({ roles: null }) }, t('suggested')),
    sides.map((side) => list(side.name, roles.filter((role) => role.dealt && role.side === side.id))),
    list(t('groups'), [...groups, ...either]));
}

/** Every option for the organiser, and for the others those that differ from the pack's. */
export function houseRules() {
  const { lobby, organiser } = state.screen;
  const shown = lobby.options.filter((option) => organiser || option.changed);
  const rows = shown.map((option) => field(option.about || option.name, control(option, !organiser)));
  return shown.length > 0 && h('details.card', { id: 'options' }, h('summary', t('options')), h('div.rows.small', rows));
}

function control({ id: option, value, choices }, disabled) {
  const id = `option-${option}`;
  const pick = (value) => change({ option: { id: option, value: String(value) } });
  if (choices.length) return select(id, value, choices, pick, disabled);
  if (typeof value === 'boolean') {
    return h('input', { id, disabled, type: 'checkbox', role: 'switch', checked: value, onchange: (event) => pick(event.target.checked) });
  }
  const type = typeof value === 'number' ? 'number' : 'text';
  return h('input', { id, disabled, type, value, onchange: (event) => pick(event.target.value) });
}
