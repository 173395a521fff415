// @ts-check
// The organiser as referee: the lobby's switch, and the ruling that the game asks for.

import { pursue } from './choosing.js';
import { h } from './dom.js';
import { organise, send, state } from './link.js';
import { section } from './parts.js';
import { capital, t } from './text.js';

/** For a game that asks for rulings. Everyone sees whether a person will make them. */
export function refereeSwitch() {
  const { lobby, organiser } = state.screen;
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = (event) => organise({ change: { referee: event.target.checked } });
  const input = h('input', { id: 'referee', type: 'checkbox', role: 'switch', checked: lobby.referee, disabled: !organiser, onchange });
  return lobby.referee !== undefined && h('label.card.row', h('span.grow', h('b', t('referees')), h('small.faint', t('refereeAbout'))), input);
}

export function rulingCard() {
  /** @type {import('./choosing.js').Offer | undefined} */
  const offer = state.screen.game.view.offers[0];
  if (!offer) return h('p.faint.small.hint', { id: 'ruling' }, t('refereeing'));
  return section('ruling', t('ruling'), h('p.order', capital(offer.action.name)), h('p', offer.first?.prompt ?? offer.action.about),
    h('div.actions', h('button.primary', { id: 'rule', onclick: () => pursue(offer) }, t('rule')),
      h('button', { id: 'leave-ruling', onclick: () => send({ pass: offer.slot }) }, t('leaveRuling'))));
}
