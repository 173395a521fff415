// The Role tab and the organiser's.

import { h } from './dom.js';
import { organise, send, state } from './link.js';
import { otherDevice } from './lobby.js';
import { avatar, confirmFirst, icon, joinInvitation, languageButton, roleList, roleText, section, standing } from './parts.js';
import { storyLine } from './story.js';
import { facts, mySeat } from './table.js';
import { t } from './text.js';

const isKnown = (fact) => fact.id === ':known';
const isLearnt = (seat) => seat.facts.some(isKnown);

export function roleCard() {
  const { view, cast } = state.screen.game;
  const me = mySeat();
  const allies = view.seats.filter((seat) => seat !== me && seat.alive && !cast && seat.side?.id === me.side.id && seat.role && !isLearnt(seat));
  const learnt = view.seats.filter(isLearnt).map((seat) => h('dd', `${seat.name} · ${seat.facts.find(isKnown).text}`));
  return h('article.role-card', { id: 'role-card' }, icon('moon'),
    h('h2', me.role.name), me.side.name !== me.role.name && h('p.side', me.side.name),
    roleText({ ...state.guide.roles.find((role) => role.id === me.role.id), about: me.role.about, side: me.side.id }, t('yourSide')), facts(me),
    learnt.length > 0 && h('dl', h('dt', t('known')), learnt),
    allies.length > 0 && h('dl', h('dt', t('allies')), allies.map((ally) => h('dd', `${ally.name} · ${ally.role.name}`))));
}

export function rolePanel() {
  const { game, slots } = state.screen;
  const learned = game.view.outcome ? [] : state.story.filter((line) => line.secret && line.kind === 'event');
  const entry = (role) => h('details', h('summary', role.name), roleText(role));
  return [
    game.view.me && roleCard(),
    learned.length > 0 && section('learned', t('known'), h('ul.card.story', learned.map(storyLine))),
    slots.length > 0 && section('roles', t('roles'), roleList()),
    h('details.card', { id: 'all-roles' }, h('summary', t('allRoles')), state.guide.roles.map(entry)),
    h('p.centre', { id: 'languages' }, languageButton()),
  ];
}

export function controls() {
  const { paused, clock, briefing } = state.screen.game;
  return h('div.actions', { id: 'controls' },
    h('button', { id: 'pause', onclick: () => organise({ pause: !paused }) }, t(paused ? 'resume' : 'pause')),
    !briefing && h('button', { id: 'extend', disabled: !clock, onclick: () => organise('extend') }, t('extend')),
    h('button', { id: 'skip', onclick: () => organise('skip') }, t(briefing ? 'beginNow' : 'skip')));
}

export function organisePanel() {
  const { members, game } = state.screen;
  const row = (member, at) => {
    const { name, bot, online, open } = member;
    const free = () => confirmFirst(`${t('free')}: ${name}`, t('freeAbout', name), () => organise({ open: name }));
    return h('li.row', avatar(name, at + 1), h('span.grow', h('span.name', name), h('small.faint', standing(member))),
      !online && !open && h('button.chip', { 'aria-label': `${t('free')}: ${name}`, onclick: free }, t('free')),
      (!bot || online) && h('button.chip', { 'aria-label': `${t(bot ? 'fromBot' : 'toBot')}: ${name}`, onclick: () => send({ bot: { name, on: !bot } }) },
        t(bot ? 'fromBot' : 'toBot')));
  };
  const abandon = () => confirmFirst(t('abandon'), t('abandonAbout'), () => organise('lobby'));
  return [
    !game.view.outcome && [controls(), section('players', t('players'), h('ul.card.rows', members.map(row)))],
    section('invite', t('invite'), h('div.card', joinInvitation())),
    otherDevice(),
    !game.view.outcome && h('button.danger', { id: 'abandon', onclick: abandon }, t('abandon')),
  ];
}
