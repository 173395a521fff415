// Before the game: joining, and who is here.

import { h } from './dom.js';
import { organise, send, state } from './link.js';
import { avatar, closeSheet, icon, invitation, joinInvitation, languageButton, lineForm, roleList, section, set, sheet, standing } from './parts.js';
import { refereeSwitch } from './referee.js';
import { houseRules, settings } from './settings.js';
import { capital, t } from './text.js';

const NAME_CHARS = 40;

export function lobbyScreen() {
  const { members, lobby, organiser, slots } = state.screen;
  const { pack } = state.guide;
  const isSeated = members.some((member) => member.mine);
  return [
    h('main', { id: 'lobby' },
      h('header.hero', languageButton(), icon('moon'), h('h1', pack.name), h('p.faint', pack.about)),
      !isSeated && joinForm(),
      section('players', `${t('players')} · ${members.length}`, roster(), isSeated && !lobby.cast && shareButton()),
      organiser && section('invite', t('invite'), h('div.card', joinInvitation())),
      organiser ? settings() : slots.length > 0 && section('roles', t('roles'), roleList()),
      refereeSwitch(),
      houseRules(),
      organiser ? otherDevice() : section('invite', t('invite'), h('div.card', joinInvitation()))),
    (organiser || isSeated) && h('footer.dock', { id: 'dock' }, organiser ? startButton(lobby) : h('p.waiting', t('waitingForStart'))),
  ];
}

function joinForm() {
  const field = { placeholder: t('yourName'), maxlength: NAME_CHARS, autocapitalize: 'words' };
  return h('section', { id: 'joining' }, lineForm('join', field, h('button.primary', t('join')), (name) => send({ join: name })), openSeats());
}

/** A button for each seat that is waiting for its player. */
export function openSeats() {
  const open = state.screen.members.filter((member) => member.open);
  return open.length > 0 && h('div.chips', open.map(({ name }) => h('button.chip', { onclick: () => send({ join: name }) }, t('iAm', name))));
}

function roster() {
  const { members, organiser, lobby } = state.screen;
  const bots = lobby.cast ? 0 : lobby.players - members.length;
  const row = (member, at) =>
    h('li.row', avatar(member.name, at + 1), h('span.grow.name', member.name), h('span.tag', member.mine ? t('you') : standing(member)),
      (organiser || member.mine) &&
        h('button.round', { 'aria-label': t('remove', member.name), onclick: () => send({ remove: member.name }) }, icon('cross')));
  if (!members.length) return h('p.card.faint', t('nobodyYet'));
  return h('ul.card.rows', members.map(row), bots > 0 && h('li.row.faint', t('plusBots', bots)));
}

function shareButton() {
  const add = async (name) => (await send({ join: name })) && closeSheet();
  const field = () => ({ placeholder: t('theirName'), maxlength: NAME_CHARS, autocapitalize: 'words', autofocus: true });
  const draw = () => sheet(t('share'), h('p.faint', t('shareAbout')), lineForm('guest', field(), h('button.primary', t('add')), add), openSeats());
  return h('button.quiet', { id: 'share', onclick: () => set({ sheet: draw }) }, `+ ${t('share')}`);
}

export const otherDevice = () =>
  h('details.card', { id: 'other-device' }, h('summary', t('otherDevice')), invitation(state.guide.organiser_invite, t('keepSecret')));

const startButton = ({ problem }) => [
  problem && h('p.problem', { role: 'status' }, capital(problem)),
  h('button.primary', { id: 'start', disabled: Boolean(problem), onclick: () => organise('start') }, t('start')),
];
