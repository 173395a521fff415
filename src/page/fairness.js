// What the organiser should know of a set-up, and "Is it fair?": how often each side wins when bots play it.

/** @import { SideRate } from './types.js' */

import { h } from './dom.js';
import { tint } from './looks.js';
import { changesUnderWay, organise } from './outbox.js';
import { mismatch, mismatchBar } from './seating.js';
import { openSheet, sheet } from './sheets.js';
import { lobby, screen, state } from './state.js';
import { capital, t } from './text.js';

/** A table is hopeless if one side wins more often than this. */
const HOPELESS = 0.8;
/** An edited list is tried without being asked for, once it has been left alone this long. */
const SETTLED_MS = 1200;

let timer = 0;
/** The set-up that the timer is for. */
let awaited = '';

/** @param {number} rate */
const percent = (rate) => `${Math.round(100 * rate)}%`;

/** Whether some of these sides have won the same games. @param {SideRate[]} sides */
const overlap = (sides) => sides.reduce((sum, { rate }) => sum + rate, 0) > 1.05;

/** Why the set-up cannot start or is not worth playing, and what else the organiser should know of it. */
export function setupWarnings() {
  const { problem, dealable, warning, fairness } = lobby();
  const rivals = fairness?.state === 'done' ? fairness.sides.filter((side) => !side.beside) : [];
  const best = !overlap(rivals) && rivals.find((side) => side.low > HOPELESS);
  // That nobody has joined is plain to see.
  const fault = (screen().members.length > 0 || !dealable) && problem;
  return [fault, warning, best && t('hopeless', best.name, percent(best.rate))].flatMap((text) => (text ? [capital(text)] : [])).join(' ');
}

/** A mismatch with its remedy, or else any warnings. @param {string} place */
export function setupNote(place) {
  const [found, warnings] = [mismatch(), setupWarnings()];
  return found ? mismatchBar(place, found) : warnings && h('p.problem.warnings', { id: `${place}-problem`, role: 'status' }, warnings);
}

/** Asks for an estimate of an edited list, so that a hopeless one is warned of. */
export function followSetup() {
  const { lobby, organiser, slots } = state.screen ?? {};
  const isDue = state.connected && organiser && lobby?.custom_roles && lobby.dealable && !lobby.fairness && !changesUnderWay.length;
  const setup = isDue ? JSON.stringify([slots, lobby.players, lobby.options]) : '';
  if (setup === awaited) return;
  awaited = setup;
  clearTimeout(timer);
  if (isDue) timer = setTimeout(() => organise('estimate'), SETTLED_MS);
}

/** @param {SideRate} side */
const bar = ({ id, name, rate, low, high }) =>
  h('li.bar', { style: tint(id) }, h('span.row', h('b.grow', name), h('small.faint', `${percent(low)}–${percent(high)}`), h('b', percent(rate))),
    h('progress', { value: rate, 'aria-hidden': true }));

function estimate() {
  const { fairness, dealable, players } = lobby();
  if (!fairness) return h('button.primary', { disabled: !dealable, onclick: () => organise('estimate') }, t('tryIt'));
  if (fairness.state !== 'done') return h('p.waiting', t(fairness.state === 'running' ? 'estimating' : 'failed'));
  const [rivals, others] = [false, true].map((beside) => fairness.sides.filter((side) => side.beside === beside));
  return [
    h('ul.stack', { id: 'rivals' }, rivals.map(bar)),
    overlap(rivals) && h('p.small', t('winTogether')),
    others.map(({ name, rate }) => h('p.small', t('winsBeside', name, percent(rate)))),
    h('p.faint.small', t('fairnessAbout', fairness.games, players), ' ', fairness.margin ? t('peopleMargin', fairness.margin) : t('peopleDiffer')),
  ];
}

export function fairnessButton() {
  const onclick = () => {
    organise('estimate');
    openSheet(() => sheet(t('isFair'), h('div.stack', { id: 'fairness', role: 'status' }, estimate())));
  };
  return h('button', { id: 'estimate', disabled: !lobby().dealable, onclick }, t('isFair'));
}
