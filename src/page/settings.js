// The game, the mode and the bots. The organiser picks them, and everyone else reads them.

/** @import { Child } from './dom.js' */
/** @import { Change } from './types.js' */

import { fieldOf, h } from './dom.js';
import { change, changesUnderWay } from './outbox.js';
import { section } from './parts.js';
import { confirmFirst } from './sheets.js';
import { guide, lobby, screen, ui } from './state.js';
import { t } from './text.js';

const POLICIES = /** @type {const} */ (['sensible', 'weak', 'strong', 'blind', 'random']);

/**
 * @param {string} id
 * @param {string} value
 * @param {{ id: string, name: string }[]} choices
 * @param {(id: string) => unknown} pick
 */
export function select(id, value, choices, pick) {
  const onchange = (/** @type {Event} */ event) => {
    pick(fieldOf(event).value);
    // It shows the table's value, or the one on its way there.
    ui.redraw();
  };
  return h('select', { id, value, onchange }, choices.map((choice) => h('option', { value: choice.id }, choice.name)));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {number} count
 * @param {(step: number) => unknown} step
 */
export const stepper = (id, name, count, step) =>
  h('span.stepper', { id },
    h('button.round', { id: `${id}-fewer`, 'aria-label': t('fewer', name), disabled: count <= 0, onclick: () => step(-1) }, '−'),
    h('output', count),
    h('button.round', { id: `${id}-more`, 'aria-label': t('more', name), onclick: () => step(1) }, '+'));

/**
 * A setting as it will be once the table has heard.
 * @template {keyof Change} K
 * @param {K} key
 */
export const intended = (key) => changesUnderWay.findLast((setting) => key in setting)?.[key];

/**
 * @param {string} label
 * @param {Child} control
 */
const field = (label, control) => h('label.row', h('span.grow', label), control);

/** A change of game or mode starts the set-up afresh, so it asks first if there is any to lose. @param {Change} setting */
function startAfresh(setting) {
  const { custom_roles: hasRoles, options } = lobby();
  const hasRules = 'pack' in setting && options.some((option) => option.changed);
  if (hasRoles || hasRules) confirmFirst(t('pack' in setting ? 'otherGame' : 'otherMode'), t(hasRules ? 'losesSetup' : 'losesRoles'), () => change(setting));
  else change(setting);
}

export function settings() {
  const [{ pack, packs, pack_names: names, mode, cast, bots }, { members, organiser }, { modes }] = [lobby(), screen(), guide()];
  const players = intended('players') ?? lobby().players;
  const games = packs.map((id, at) => ({ id, name: names[at] }));
  const policies = POLICIES.map((id) => ({ id: `${id}`, name: t(id) }));
  if (!policies.some(({ id }) => id === bots)) policies.push({ id: bots, name: t('bySide') });
  const rows = organiser ? [
    field(t('game'), select('pack', intended('pack') ?? pack, games, (pack) => startAfresh({ pack }))),
    mode && modes.length > 1 && field(t('mode'), select('mode', intended('mode') ?? mode.id, modes, (mode) => startAfresh({ mode }))),
    !cast && h('div.row', h('span.grow', t('bots')), stepper('bots', t('bots'), players - members.length, (step) => change({ players: players + step }))),
    field(t('botStyle'), select('policy', intended('bots') ?? bots, policies, (bots) => change({ bots }))),
  ] : [
    mode && field(t('mode'), h('b.answered', { id: 'mode' }, mode.name)),
    !cast && field(t('bots'), h('b.answered', players - members.length)),
  ];
  return section('setup', t('setup'), h('div.card.rows', rows), mode?.about && h('p.faint.small', mode.about));
}
