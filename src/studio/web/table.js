// The table that games are measured, played and printed at.

/** @import { Word } from './text.js' */
/** @import { Settings } from './types.js' */

import { field, select } from './parts.js';
import { set, state, work } from './state.js';
import { t } from './text.js';

/** What has been picked, as far as the pack still has it. */
export function picked() {
  const { table, outline } = state;
  const mode = outline?.modes.find(({ id }) => id === table.mode) ?? outline?.modes.find(({ id }) => id === outline.mode);
  const sizes = mode?.sizes ?? [];
  const players = [Number(table.players), mode?.usual, sizes[0]].find((size) => size && sizes.includes(size)) ?? undefined;
  const roles = sizes.length ? (outline?.roles ?? []) : [];
  return { mode, players, roles, include: roles.filter(({ id }) => id === table.include).map(({ id }) => id) };
}

/** @returns {Settings} */
export const settings = () => ({ pack: work().pack, mode: picked().mode?.id, players: picked().players });

/**
 * @param {string} panel Each panel's controls have ids of their own.
 * @param {[Word, Word]} [role] What the role's menu asks, and its answer for none.
 */
export function tableFields(panel, [question, none] = ['include', 'noRole']) {
  const [{ mode, players, roles, include }, modes] = [picked(), state.outline?.modes ?? []];
  const change = (/** @type {keyof typeof state.table} */ key) => (/** @type {string} */ value) => set({ table: { ...state.table, [key]: value } });
  return [
    mode && modes.length > 1 && field(t('mode'), select(`${panel}-mode`, mode.id, modes, change('mode'))),
    mode && players && field(t('players'), select(`${panel}-players`, `${players}`, mode.sizes.map((size) => ({ id: `${size}`, name: `${size}` })), change('players'))),
    roles.length > 0 && field(t(question), select(`${panel}-role`, include[0] ?? '', [{ id: '', name: t(none) }, ...roles], change('include'))),
  ];
}
