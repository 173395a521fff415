// The organiser as referee: the lobby's setting, and the ruling that the game asks for.

import { begin } from './choosing.js';
import { yesOrNo } from './controls.js';
import { h } from './dom.js';
import { change, moment, play } from './outbox.js';
import { section } from './parts.js';
import { confirmFirst } from './sheets.js';
import { game, lobby, screen } from './state.js';
import { capital, t } from './text.js';

/** For a game that asks for rulings. Everyone sees whether a person will make them. */
export function refereeSetting() {
  const { referee } = lobby();
  return referee !== undefined && h('div.card.row', { id: 'refereeing' }, h('span.grow', h('b', t('referees')), h('small.faint', t('refereeAbout'))),
    yesOrNo('referee', referee, screen().organiser && ((referee) => change({ referee }))));
}

export function rulingCard() {
  const [[offer], began, label] = [game().view.offers, moment(), t('leaveRuling')];
  if (!offer) return h('p.faint.small.hint', { id: 'ruling' }, t('refereeing'));
  const leave = () => confirmFirst(label, t('cannotUndo'), () => play({ do: { pass: offer.slot }, label }, began));
  return section('ruling', t('ruling'), h('p.order', capital(offer.action.name)), h('p', offer.first?.prompt ?? offer.action.about),
    h('div.actions', h('button.primary', { id: 'rule', onclick: () => begin(offer) }, t('rule')), h('button', { id: 'leave-ruling', onclick: leave }, label)));
}
