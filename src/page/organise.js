// The organiser's tab during a game.

/** @import { Member } from './types.js' */

import { h } from './dom.js';
import { inviteCard, otherDevice } from './joining.js';
import { moment, organise, request } from './outbox.js';
import { avatar, section, standing } from './parts.js';
import { confirmFirst } from './sheets.js';
import { game, screen } from './state.js';
import { t } from './text.js';

export function controls() {
  const [{ paused, clock, held, briefing, view }, began] = [game(), moment()];
  const [title, about] = briefing ? [t('beginNow'), t('beginNowAbout')] : [`${t('skip')}: ${view.title}`, t('skipAbout')];
  return h('div.actions', { id: 'controls' },
    h('button', { id: 'pause', onclick: () => organise({ pause: !paused }) }, t(paused ? 'resume' : 'pause')),
    !briefing && h('button', { id: 'extend', disabled: !clock && held === null, onclick: () => organise('extend') }, t('extend')),
    h('button', { id: 'skip', onclick: () => confirmFirst(title, about, () => organise('skip', began)) }, t(briefing ? 'beginNow' : 'skip')));
}

export function abandonButton() {
  const title = t(game().briefing ? 'backToLobby' : 'abandon');
  return h('button.danger', { id: 'abandon', onclick: () => confirmFirst(title, t('abandonAbout'), () => organise('lobby')) }, title);
}

/**
 * @param {Member} member
 * @param {number} at
 */
function memberRow(member, at) {
  const { name, bot, online, open } = member;
  /**
   * @param {string} id
   * @param {string} label
   * @param {string} about
   * @param {() => unknown} proceed
   */
  const chip = (id, label, about, proceed) =>
    h('button.chip', { id: `${id}-${at + 1}`, 'aria-label': `${label}: ${name}`, onclick: () => confirmFirst(`${label}: ${name}`, about, proceed) }, label);
  return h('li.row', avatar(name, at + 1), h('span.grow', h('span.name', name), h('small.faint', standing(member))),
    !online && !open && chip('open', t('free'), t('freeAbout', name), () => organise({ open: name })),
    (!bot || online) && chip('bot', t(bot ? 'fromBot' : 'toBot'), t(bot ? 'fromBotAbout' : 'toBotAbout', name), () => request({ bot: { name, on: !bot } })));
}

export const organisePanel = () => [controls(), section('players', t('players'), h('ul.card.rows', screen().members.map(memberRow))), inviteCard(), otherDevice(), abandonButton()];
