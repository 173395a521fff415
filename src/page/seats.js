// A tile for each seat.

/** @import { Choice, Seat } from './types.js' */

import { aimedAt, armedOffer, myChoices, targetsOf } from './aiming.js';
import { begin } from './choosing.js';
import { h } from './dom.js';
import { avatar, facts, icon, standing } from './parts.js';
import { game, screen, seatAt } from './state.js';
import { capital, t } from './text.js';

/** @param {Seat[]} seats */
export function seatList(seats) {
  const isWide = seats.some((seat) => !seat.alive || seat.facts.some((fact) => fact.bar));
  const [armed, mine] = [armedOffer(), myChoices()];
  const answerFor = (/** @type {Seat} */ seat) => armed?.first?.answers.find((answer) => answer.seat === seat.number);
  const tile = (/** @type {Seat} */ seat) => {
    const answer = answerFor(seat);
    const attributes = { id: `seat-${seat.number}`, class: [!seat.alive && 'dead', armed && !answer && 'idle'] };
    const isPicked = mine.some((choice) => choice.action === armed?.action.id && targetsOf(choice).includes(seat.number));
    if (!armed || !answer) return h('div.seat', { ...attributes, 'data-picked': isPicked }, seatContent(seat));
    return h('button.seat', { ...attributes, 'data-means': armed.action.id, 'aria-pressed': isPicked, onclick: () => begin(armed, answer) }, seatContent(seat));
  };
  // Tiles with bars are tall, so those to tap come first.
  const ordered = isWide ? [...seats.filter(answerFor), ...seats.filter((seat) => !answerFor(seat))] : seats;
  return h('ul.seats', { class: isWide && 'wide' }, ordered.map((seat) => h('li', tile(seat))));
}

/** @param {Seat} seat */
export function seatContent(seat) {
  const { view, holders, ready, cast, secret, choosing } = game();
  const [member, isMe, backers] = [screen().members[holders[seat.number - 1]], seat.number === view.me, aimedAt(seat)];
  // One's own role and choices stay on the card and above the tiles, away from a neighbour's glance.
  const role = !cast && !(isMe && seat.alive) && seat.role?.name;
  const notes = [isMe && !cast && t('you'), role, cast && member?.name, choosing.includes(seat.number) && t('theirTurn'), seat.alive && member && standing(member)];
  const aims = isMe ? [] : seat.choices.map(aim);
  return [
    seat.alive ? avatar(seat.name, seat.number) : h('span.avatar', icon('grave')),
    h('span.grow', h('span.name', seat.name),
      aims.length ? h('small.aim', aims.join(' · ')) : h('small.notes.faint', notes.filter(Boolean).join(' · '))),
    (!isMe || cast) && facts(seat.facts),
    backers.names.length > 0 && h('span.count', { role: 'img', 'aria-label': t('aimedAt', backers.names.join(', ')) }, backers.count),
    ready.includes(seat.number) && !secret && h('span.tick', { role: 'img', 'aria-label': t('isReady') }, icon('check')),
  ];
}

/** @param {Choice} choice */
function aim({ target, targets, text, weight = 1 }) {
  return target && !targets ? `→ ${seatAt(target)?.name}${weight === 1 ? '' : ` ×${weight}`}` : capital(text);
}
