// Before the game: who is here, what will be played, and the start.

/** @import { Member } from './types.js' */

import { h } from './dom.js';
import { fairnessButton, setupNote, setupWarnings } from './fairness.js';
import { icon } from './icons.js';
import { inviteButton, inviteCard, joinSection, otherDevice, shareButton, tableScreenLink } from './joining.js';
import { packFan } from './looks.js';
import { rulesButton } from './options.js';
import { organise, request } from './outbox.js';
import { avatar, languageButton, standing } from './parts.js';
import { openPicker } from './picker.js';
import { refereeSetting } from './referee.js';
import { guideButton, roleList } from './roles.js';
import { botCount, botStepper, mismatch } from './seating.js';
import { gameMenu, modeAbout, modeMenu, policySetting } from './settings.js';
import { confirmFirst, openSheet, sheet } from './sheets.js';
import { signalSettings } from './signals.js';
import { guide, isSeated, lobby, screen } from './state.js';
import { t } from './text.js';

export const lobbyScreen = () => (screen().organiser ? organisersLobby() : playersLobby());

/** Inviting, choosing a game and starting fit one screen. The rest is in sheets. */
function organisersLobby() {
  const { cast, problem } = lobby();
  const start = () => confirmFirst(t('start'), lastCheck, () => organise('start'));
  return [
    h('main.desk', { id: 'lobby' },
      h('header.row', packFan(3), h('div.grow', h('h1', gameMenu()), modeMenu(), h('p.faint.about', guide().pack.about)), languageButton()),
      inviteCard(),
      h('section', { id: 'players' }, heading(`${t('players')} · ${screen().members.length}`, !cast && botStepper()),
        h('div.scroller.stack', !isSeated() && !lobby().referee && joinSection(), roster(), refereeSetting())),
      h('section', { id: 'roles' }, heading(t(cast ? 'mode' : 'roles'), !cast && h('button.quiet', { id: 'pick-roles', onclick: openPicker }, t('pickRoles'))),
        h('div.scroller.stack', roleList(openPicker), h('p.faint.small.about', { id: 'mode-about' }, modeAbout()))),
      h('div.actions.tools', rulesButton(), !cast && fairnessButton(), moreButton())),
    h('footer.dock', { id: 'dock' }, setupNote('lobby'),
      h('button.primary', { id: 'start', disabled: Boolean(problem || mismatch()), onclick: start }, t('start'))),
  ];
}

function playersLobby() {
  const [{ pack, modes }, { mode }, bots] = [guide(), lobby(), botCount()];
  return [
    h('main', { id: 'lobby' },
      h('header.hero', languageButton(), packFan(5), h('h1', pack.name), h('p.faint', pack.about)),
      !isSeated() && joinSection(),
      h('section', { id: 'players' }, heading(`${t('players')} · ${screen().members.length}`, bots > 0 && h('span.tag', `${t('bots')} · ${bots}`)), roster()),
      h('section', { id: 'roles' }, heading(t(lobby().cast ? 'mode' : 'roles'), modes.length > 1 && h('span.tag', { id: 'mode' }, mode?.name)),
        roleList(), h('p.faint.small', { id: 'mode-about' }, modeAbout())),
      lobby().referee && refereeSetting(),
      h('div.actions.tools', rulesButton(), inviteButton(), moreButton())),
    isSeated() && h('footer.dock', { id: 'dock' }, h('p.waiting', t('waitingForStart'))),
  ];
}

/**
 * @param {string} title
 * @param {Element | false} aside
 */
const heading = (title, aside) => h('div.row.heading', h('h2.grow', title), aside);

function moreButton() {
  const draw = () => sheet(t('moreSettings'), screen().organiser && policySetting(), guideButton(), tableScreenLink(), signalSettings(), otherDevice());
  return h('button', { id: 'more', 'aria-label': t('moreSettings'), onclick: () => openSheet(draw) }, icon('organise'));
}

function roster() {
  const { members, organiser } = screen();
  const chip = (/** @type {Member} */ member, /** @type {number} */ at) => {
    const { name, mine } = member;
    const face = [avatar(name, at + 1), h('span.name', name), (mine || standing(member)) && h('span.tag', mine ? t('you') : standing(member))];
    const onclick = () => confirmFirst(t('remove', name), t('removeAbout', name), () => request({ remove: name }));
    return organiser || mine ? h('button.chip', { id: `remove-${at + 1}`, 'aria-label': t('remove', name), onclick }, face, icon('cross')) : h('span.chip', face);
  };
  return h('div.chips.roster', members.length ? members.map(chip) : h('p.faint.small', t('nobodyYet')), isSeated() && !lobby().cast && shareButton());
}

/** What the organiser should know before the cards are dealt. */
function lastCheck() {
  const { members } = screen();
  const absent = members.filter((member) => !member.online).map((member) => member.name);
  const warnings = [absent.length > 0 && t('absent', absent.join(', ')), setupWarnings()];
  return [h('p', t('startAbout', members.length, lobby().cast ? 0 : lobby().players - members.length)), warnings.map((text) => text && h('p.problem', text))];
}
