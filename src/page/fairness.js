// "Is this list fair?": how often each side wins when bots play the organiser's set-up.

/** @import { SideRate } from './types.js' */

import { h } from './dom.js';
import { changesUnderWay, organise } from './outbox.js';
import { section } from './parts.js';
import { lobby, state } from './state.js';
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

/** Why the set-up cannot start or is not worth playing, and what else the organiser should know of it. */
export function setupWarnings() {
  const { problem, warning, fairness } = lobby();
  const best = fairness?.state === 'done' && fairness.sides.find((side) => side.low > HOPELESS);
  return [problem, warning, best && t('hopeless', best.name, percent(best.rate))].flatMap((text) => (text ? [capital(text)] : [])).join(' ');
}

/** Asks for an estimate of an edited list, so that a hopeless one is warned of. */
export function followSetup() {
  const { lobby, organiser, slots } = state.screen ?? {};
  const isDue = state.connected && organiser && lobby?.custom_roles && !lobby.problem && !lobby.fairness && !changesUnderWay.length;
  const setup = isDue ? JSON.stringify([slots, lobby.players, lobby.options]) : '';
  if (setup === awaited) return;
  awaited = setup;
  clearTimeout(timer);
  if (isDue) timer = setTimeout(() => organise('estimate'), SETTLED_MS);
}

export function fairnessCard() {
  const { fairness, problem } = lobby();
  const row = (/** @type {SideRate} */ { name, rate, low, high }) =>
    h('li.bar', h('span.row', h('b.grow', name), h('small.faint', `${percent(low)}–${percent(high)}`), h('b', percent(rate))), h('progress', { value: rate, 'aria-hidden': true }));
  if (fairness?.state === 'done') {
    const people = fairness.margin ? t('peopleMargin', fairness.margin) : t('peopleDiffer');
    return section('fairness', t('isFair'), h('ul.card.stack', { role: 'status' }, fairness.sides.map(row)), h('p.faint.small', t('fairnessAbout', fairness.games), ' ', people));
  }
  const label = !fairness ? 'isFair' : fairness.state === 'running' ? 'estimating' : 'failed';
  return h('section', { id: 'fairness' }, h('button', { id: 'estimate', disabled: Boolean(fairness || problem), onclick: () => organise('estimate') }, t(label)));
}
