// Before the game: who is here, what will be played, and the start.

/** @import { Member } from './types.js' */

import { h } from './dom.js';
import { fairnessCard, setupWarnings } from './fairness.js';
import { invitations, joinSection, shareButton } from './joining.js';
import { houseRules } from './options.js';
import { change, organise, request } from './outbox.js';
import { avatar, icon, languageButton, section, standing } from './parts.js';
import { pickerButton } from './picker.js';
import { refereeSetting } from './referee.js';
import { guideButton, roleList } from './roles.js';
import { settings } from './settings.js';
import { confirmFirst } from './sheets.js';
import { signalSettings } from './signals.js';
import { guide, isSeated, lobby, screen } from './state.js';
import { t } from './text.js';

export function lobbyScreen() {
  const [{ members, organiser, slots }, { pack }, { cast }] = [screen(), guide(), lobby()];
  const stretch = organiser && !cast && !slots.length && members.length > 0 && lobby().problem &&
    h('button', { id: 'stretch', onclick: () => change({ follow: null }) }, t('stretch', lobby().players));
  return [
    h('main', { id: 'lobby' },
      h('header.hero', languageButton(), icon('moon'), h('h1', pack.name), h('p.faint', pack.about)),
      !isSeated() && joinSection(),
      section('players', `${t('players')} · ${members.length}`, roster(), isSeated() && !cast && shareButton()),
      organiser && invitations(),
      settings(),
      section('roles', t('roles'), roleList(), stretch, h('div.actions', guideButton(), organiser && !cast && pickerButton())),
      organiser && !cast && fairnessCard(),
      refereeSetting(),
      houseRules(),
      !organiser && invitations(),
      signalSettings()),
    (organiser || isSeated()) && h('footer.dock', { id: 'dock' }, organiser ? startButton() : h('p.waiting', t('waitingForStart'))),
  ];
}

function roster() {
  const { members, organiser } = screen();
  const row = (/** @type {Member} */ member, /** @type {number} */ at) => {
    const { name, mine } = member;
    const onclick = () => confirmFirst(t('remove', name), t('removeAbout', name), () => request({ remove: name }));
    return h('li.row', avatar(name, at + 1), h('span.grow.name', name), h('span.tag', mine ? t('you') : standing(member)),
      (organiser || mine) && h('button.round', { id: `remove-${at + 1}`, 'aria-label': t('remove', name), onclick }, icon('cross')));
  };
  return members.length ? h('ul.card.rows', members.map(row)) : h('p.card.faint', t('nobodyYet'));
}

/** What the organiser should know before the cards are dealt. */
function lastCheck() {
  const { members } = screen();
  const absent = members.filter((member) => !member.online).map((member) => member.name);
  const warnings = [absent.length > 0 && t('absent', absent.join(', ')), setupWarnings()];
  return [h('p', t('startAbout', members.length, lobby().cast ? 0 : lobby().players - members.length)), warnings.map((text) => text && h('p.problem', text))];
}

function startButton() {
  const { problem } = lobby();
  const warning = setupWarnings();
  return [
    warning && h('p.problem', { id: 'problem', role: 'status' }, warning),
    h('button.primary', { id: 'start', disabled: Boolean(problem), onclick: () => confirmFirst(t('start'), lastCheck, () => organise('start')) }, t('start')),
  ];
}
