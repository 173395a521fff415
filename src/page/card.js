// The player's own card: its tab, and the look at it before the first phase.

/** @import { Seat } from './types.js' */

import { passingNote } from './clock.js';
import { putDown } from './cover.js';
import { isVeiled, toggleSecrets } from './discretion.js';
import { h } from './dom.js';
import { icon } from './icons.js';
import { openSeats, shareButton } from './joining.js';
import { emblem, seatLook, slotLook, tint } from './looks.js';
import { notesSection } from './notes.js';
import { abandonButton, controls } from './organise.js';
import { avatar, facts, languageButton, section, standing, storyLine } from './parts.js';
import { isReady, readyButton, waitingNote } from './ready.js';
import { guideButton, roleList, roleText } from './roles.js';
import { signalSettings } from './signals.js';
import { game, guide, isSeated, mySeat, screen, state, ui } from './state.js';
import { t } from './text.js';

/** Every side's card has the same dark face. Its colour is in the details, so that it cannot be told from across the table. */
function roleCard() {
  const [{ seats }, { role, side, facts: own }] = [game().view, mySeat()];
  if (!role || !side) return null;
  const [look, actions] = [seatLook({ role, side }), guide().roles.find(({ id }) => id === role.id)?.actions ?? []];
  const ally = (/** @type {Seat} */ seat) => h('dd.ally', seat.role && emblem(slotLook(seat.role.id)), `${seat.name} · ${seat.role?.name}`);
  const allies = seats.filter((seat) => seat.ally && seat.alive).map(ally);
  const learnt = seats.flatMap((seat) => seat.facts.filter((fact) => fact.id === ':known').map((fact) => h('dd', `${seat.name} · ${fact.text}`)));
  return h('article.role-card', { id: 'role-card', style: tint(side.id) }, look && emblem(look), h('h2', role.name), h('p.side', side.name),
    allies.length > 0 && h('dl', h('dt', t('allies')), allies),
    learnt.length > 0 && h('dl', h('dt', t('known')), learnt),
    roleText({ about: role.about, side: side.id, actions }, t('yourSide')), facts(own));
}

const cardBack = () => h('button.role-card.back', { id: 'reveal', onclick: toggleSecrets }, icon('moon'), h('b', t('reveal')), t('hideFromOthers'));

export function rolePanel() {
  const { view, cast, referee } = game();
  const learned = referee || isVeiled() ? [] : state.story.filter((line) => line.secret && line.kind === 'event');
  return [
    view.me && (isVeiled() ? cardBack() : roleCard()),
    learned.length > 0 && section('learned', t('known'), h('ul.card.story', learned.map(storyLine))),
    view.me && !cast && !isVeiled() && notesSection(),
    section('roles', t('roles'), roleList(), guideButton()),
    signalSettings(),
    isSeated() && !cast && shareButton(),
    h('p.centre', { id: 'languages' }, languageButton()),
  ];
}

/** @param {Seat} seat */
function reader({ name, number }) {
  const member = screen().members[game().holders[number - 1]];
  const mark = game().ready.includes(number) ? h('span.tag.good', t('isReady')) : h('span.tag', standing(member));
  return !member.bot && h('li.row', avatar(name, number), h('span.grow.name', name), mark);
}

/** Everyone reads their card before the first clock starts. */
export function briefingScreen() {
  const { view, phone, holders } = game();
  const isReading = view.me !== null && (phone !== null || !isReady());
  const isFaceUp = isReading && (ui.revealed || phone !== null);
  const done = phone ? h('button.primary', { id: 'ready', onclick: () => putDown('ready') }, t('gotIt')) : readyButton(t('gotIt'));
  return [
    h('main.stage', { id: 'briefing' }, languageButton(), h('h1', isReading ? [h('small', t('yourCard')), mySeat().name] : t('cardsDealt')),
      isFaceUp ? [roleCard(), !phone && h('p.faint.small', t('secretsHint'))] : isReading ? cardBack() : [h('ul.card.rows', view.seats.slice(0, holders.length).map(reader)), passingNote()],
      !isReading && openSeats(), screen().organiser && !isFaceUp && [controls(), abandonButton()]),
    h('footer.dock', { id: 'dock' }, isFaceUp ? done : !isReading && waitingNote(view.me !== null)),
  ];
}
