// A tile for each seat.

/** @import { Choice, Fact, Seat } from './types.js' */

import { armedOffer, myChoices, targetsOf, votesFor } from './aiming.js';
import { begin } from './choosing.js';
import { isInPlace } from './concluding.js';
import { isVeiled } from './discretion.js';
import { h } from './dom.js';
import { hushedTile } from './hushed.js';
import { icon } from './icons.js';
import { emblem, seatLook, tint } from './looks.js';
import { toast } from './notices.js';
import { avatar, deathMark, facts, standing } from './parts.js';
import { game, screen, seatAt } from './state.js';
import { capital, t } from './text.js';

/**
 * A seat without what only this player knows of it, unless they have asked to see that.
 * @param {Seat} seat
 * @returns {Seat}
 */
function discreet(seat) {
  if (!isVeiled()) return seat;
  const isPublic = (/** @type {Fact | Choice} */ { secret }) => !secret;
  return { ...seat, ...(seat.secret && { role: null, side: null }), facts: seat.facts.filter(isPublic), choices: seat.choices.filter(isPublic) };
}

/** Tiles with bars need a row each, and many plain ones may be drawn smaller. @param {Seat[]} seats */
const sizeOf = (seats) => (seats.some((seat) => seat.facts.some((fact) => fact.bar)) ? 'wide' : seats.length > 6 && 'many');

/** @param {Seat[]} seats */
export function seatList(seats) {
  const isWide = sizeOf(seats) === 'wide';
  const list = (/** @type {Element[]} */ tiles) => h('ul.seats', { class: sizeOf(seats) }, tiles.map((tile) => h('li', tile)));
  if (isInPlace()) return list(seats.map((seat) => seatTile('button', seat, hushedTile(seat))));
  const [armed, mine] = [armedOffer(), myChoices()];
  const answerFor = (/** @type {Seat} */ seat) => armed?.first?.answers.find((answer) => answer.seat === seat.number);
  const tile = (/** @type {Seat} */ seat) => {
    const answer = answerFor(seat);
    const isPicked = mine.some((choice) => choice.action === armed?.action.id && targetsOf(choice).includes(seat.number));
    // A tile that could not be tapped would point a partner out.
    if (!armed || !(answer || (seat.ally && seat.alive && isVeiled()))) return seatTile('div', seat, { 'data-idle': Boolean(armed), 'data-picked': isPicked });
    const onclick = () => (answer ? begin(armed, answer) : toast(t('cannotPick', seat.name)));
    return seatTile('button', seat, { 'data-means': armed.action.id, 'aria-pressed': isPicked, onclick });
  };
  // Tiles with bars are tall, so those to tap come first.
  const ordered = isWide ? [...seats.filter(answerFor), ...seats.filter((seat) => !answerFor(seat))] : seats;
  return list(ordered.map(tile));
}

/**
 * @param {'div' | 'button'} tag
 * @param {Seat} known
 * @param {Record<string, unknown>} [attributes]
 */
export function seatTile(tag, known, attributes) {
  const [{ view, holders, ready, cast, secret, choosing }, seat] = [game(), discreet(known)];
  const { number, name, alive, role, side } = seat;
  const [member, isMe, votes, look] = [screen().members[holders[number - 1]], number === view.me, votesFor(seat), seatLook(seat)];
  const [open, hidden] = [false, true].map((isSecret) => seat.choices.filter((choice) => Boolean(choice.secret) === isSecret).map(aim));
  const notes = [
    !isMe && hidden.join(' · '), isMe && !cast && t('you'), !cast && (role ?? side)?.name, cast && member?.name,
    choosing.includes(number) && t('theirTurn'), alive && member && standing(member),
  ];
  const classes = [!alive && 'dead', side && 'known', choosing.includes(number) && 'choosing'];
  return h(`${tag}.seat`, { id: `seat-${number}`, class: classes, style: side && tint(side.id), ...attributes },
    look ? emblem(look) : alive ? avatar(name, number) : h('span.avatar', icon('grave')),
    h('span.grow', h('span.name', name), open.length ? h('small.aim', open.join(' · ')) : h('small.notes', notes.filter(Boolean).join(' · '))),
    (!isMe || cast) && facts(seat.facts),
    votes.names.length > 0 && h('span.count', { role: 'img', 'aria-label': t('aimedAt', votes.names.join(', ')) }, votes.count),
    !alive && look && deathMark(),
    alive && ready.includes(number) && !secret && h('span.tick', { role: 'img', 'aria-label': t('isReady') }, icon('check')));
}

/** What is known of these seats, in full, for a screen on which their tiles are too small for it. @param {Seat[]} seats */
export function seatFacts(seats) {
  const known = seats.map(discreet).filter((seat) => seat.facts.length > 0 && seat.number !== game().view.me);
  return sizeOf(seats) === 'many' && h('ul.seat-facts', known.map((seat) => h('li', h('b', seat.name), ' ', facts(seat.facts))));
}

/** @param {Choice} choice */
function aim({ target, targets, text, weight = 1 }) {
  return target && !targets ? `→ ${seatAt(target)?.name}${weight === 1 ? '' : ` ×${weight}`}` : capital(text);
}
