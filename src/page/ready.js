// Saying that one is ready, and taking it back.

import { h } from './dom.js';
import { icon } from './icons.js';
import { noteReading } from './news.js';
import { remark } from './notices.js';
import { isReadiness, moment, movesUnderWay, play } from './outbox.js';
import { confirmFirst } from './sheets.js';
import { game, screen, seatAt, set } from './state.js';
import { t } from './text.js';

const underWay = () => movesUnderWay().findLast(isReadiness);

/** Whether this phone's players are ready, or will be when the table has heard. */
export function isReady() {
  const { ready, phone, view, holders } = game();
  const people = phone?.seats.filter((number) => !screen().members[holders[number - 1]].bot) ?? [view.me ?? 0];
  const living = people.filter((number) => seatAt(number)?.alive);
  const seats = living.length ? living : people;
  return underWay() ? underWay()?.do === 'ready' : seats.length > 0 && seats.every((number) => ready.includes(number));
}

/**
 * @param {string} label
 * @param {{ isQuiet?: boolean, warning?: string, refusal?: string | false }} [how] With a `warning` it asks first, and with a `refusal` it only says that.
 */
export function readyButton(label, { isQuiet, warning, refusal } = {}) {
  const began = moment();
  const proceed = () => {
    if (refusal) return remark(refusal);
    noteReading(true);
    play({ do: 'ready', label }, began);
    set({ revealed: false });
  };
  return h('button', { id: 'ready', class: !isQuiet && 'primary', onclick: warning ? () => confirmFirst(label, warning, proceed) : proceed }, label);
}

/** @param {boolean} canTakeBack */
export const waitingNote = (canTakeBack) =>
  h('div.waiting', { id: 'waiting', class: underWay() && 'under-way' }, icon('check'), h('span', t(underWay() ? 'sending' : 'waitingForOthers')),
    canTakeBack && h('button.quiet', { id: 'unready', onclick: () => play({ do: 'unready', label: t('notYet') }) }, t('notYet')));
