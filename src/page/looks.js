// Roles' icons and sides' colours. They are looked up by what the view says of a seat, so they never show more than it does.
// A colour only ever tints or rings something. Text keeps the page's own ink, and so is legible with any colour.

/** @import { Child } from './dom.js' */
/** @import { Card, Looks } from './types.js' */

import { h } from './dom.js';
import { guide } from './state.js';

/** An icon, and the id of the side whose colour goes with it. @typedef {{ icon: string, side?: string }} Look */

/** For a slot that can give several roles. */
const DRAWN = '🎲';

/**
 * A `style` that gives an element a side's colour, or grey for none.
 * @param {string | undefined} side
 * @param {Looks} looks
 */
export function tint(side, looks = guide()) {
  const hex = looks.sides.find(({ id }) => id === side)?.colour ?? '#8c90b3';
  return `--side: ${[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join(' ')}`;
}

/**
 * Null if the role is not known. A word in its place, such as "cleaned", comes with no side.
 * @param {Card} seat
 * @param {Looks} looks
 * @returns {Look | null}
 */
export function seatLook({ role, side }, looks = guide()) {
  const icon = role && side && looks.icons?.[role.id];
  return icon ? { icon, side: side.id } : null;
}

/** The roles that a slot can give. Its id has roles and groups with `|` between them, each with any `+` modifiers. @param {string} slot */
export function rolesOf(slot) {
  const bases = slot.split('|').map((word) => word.split('+')[0]);
  const ids = [...bases, ...guide().groups.filter(({ id }) => bases.includes(id)).flatMap((group) => group.roles)];
  return guide().roles.filter(({ id }) => ids.includes(id));
}

/**
 * @param {string} slot
 * @returns {Look}
 */
export function slotLook(slot) {
  const [first, ...others] = rolesOf(slot);
  return { icon: first && !others.length ? guide().icons[first.id] : DRAWN, side: others.every(({ side }) => side === first.side) ? first?.side : undefined };
}

/**
 * @param {Look} look
 * @param {Looks} [looks]
 */
export const emblem = ({ icon, side }, looks) => h('span.emblem', { style: tint(side, looks), 'aria-hidden': true }, icon);

/**
 * The face of a small card, for an element with the class `token` and a `tint`.
 * @param {Look} look
 * @param {string} name
 * @param {Child} [badge]
 */
export const tokenFace = (look, name, badge) => [emblem(look), h('span.label', name), badge && h('b.count', badge)];

/**
 * A hand of cards, for a heading.
 * @param {Look[]} hand
 * @param {Looks} [looks]
 */
export const fan = (hand, looks) => h('div.fan', { 'aria-hidden': true },
  hand.map(({ icon, side }, at) => h('span', { style: `${tint(side, looks)}; --turn: ${at - (hand.length - 1) / 2}` }, icon)));

/** A hand that stands for the pack: its first roles, from each side in turn. @param {number} size */
export function packFan(size) {
  const { roles, sides } = guide();
  const bySide = sides.slice(0, 3).map((side) => roles.filter((role) => role.side === side.id));
  const mixed = roles.flatMap((_, rank) => bySide.flatMap((own) => own[rank] ?? []));
  return fan(mixed.slice(0, size).map((role) => slotLook(role.id)));
}
