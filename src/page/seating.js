// People, bots and roles are counted apart. Where the numbers do not agree, the organiser is shown a tap that settles it.

import { stepper } from './controls.js';
import { h } from './dom.js';
import { adjust, isOwnList, listLength, slotName } from './list.js';
import { change, intended } from './outbox.js';
import { lobby, screen } from './state.js';
import { t } from './text.js';

/** @typedef {{ text: string, label: string, settle: () => unknown }} Mismatch */

export const botCount = () => (lobby().cast ? 0 : intended('bot_count') ?? lobby().bot_count);

export const seatCount = () => screen().members.length + botCount();

/** @param {number} step */
const addBots = (step) => change({ bot_count: botCount() + step });

export const botStepper = () => h('span.row.bots', h('span.faint.small', t('bots')), stepper('bots', t('bots'), botCount(), addBots));

/** @returns {Mismatch | null} */
export function mismatch() {
  const [{ cast, sizes, fill, filler, follows }, seats, { spare }] = [lobby(), seatCount(), screen()];
  const roles = listLength() - spare;
  if (cast || !screen().members.length || (isOwnList() && !listLength())) return null;
  const needed = isOwnList() ? Math.max(roles, fill ? sizes[0] ?? 0 : 0) : sizes.find((size) => size >= seats) ?? seats;
  const counts = [t('rolesAndSeats', listLength(), seats), spare > 0 && t('spareCards', spare)].filter(Boolean).join(' ');
  const text = isOwnList() && needed === roles ? counts : t('seatsNeeded', needed, seats);
  if (needed > seats) return { text, label: t(needed - seats > 1 ? 'addBots' : 'addBot', needed - seats), settle: () => addBots(needed - seats) };
  if (isOwnList()) {
    return roles < seats && filler ? { text, label: `+${seats - roles} ${slotName(filler)}`, settle: () => adjust([[filler, seats - roles]]) } : null;
  }
  const most = sizes.at(-1) ?? seats;
  if (follows || seats <= most) return null;
  const [tooMany, over] = [t('seatsAtMost', most, seats), seats - most];
  if (over <= botCount()) return { text: tooMany, label: t(over > 1 ? 'removeBots' : 'removeBot', over), settle: () => addBots(-over) };
  return { text: tooMany, label: t('stretch', seats), settle: () => change({ follow: null }) };
}

/**
 * @param {string} id
 * @param {Mismatch} mismatch
 */
export const mismatchBar = (id, { text, label, settle }) =>
  h('div.row.mismatch', { id: `${id}-mismatch`, role: 'status' }, h('span.grow', text), h('button', { id: `${id}-settle`, onclick: settle }, label));
