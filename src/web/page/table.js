// The table: the latest news, the actions on offer, the seats to aim them at, and the graveyard.

import { aimedAt, aimsAtSeats, armedOffer } from './aiming.js';
import { isWriting, pursue } from './choosing.js';
import { h } from './dom.js';
import { send, state } from './link.js';
import { openSeats } from './lobby.js';
import { avatar, confirmFirst, icon, section, set, standing, ui } from './parts.js';
import { rulingCard } from './referee.js';
import { latest, storyLine } from './story.js';
import { capital, t } from './text.js';

const game = () => state.screen.game;

export const mySeat = () => game().view.seats.find((seat) => seat.number === game().view.me);

export function tablePanel() {
  const { view, cast } = game();
  const [living, dead] = [true, false].map((alive) => view.seats.filter((seat) => seat.alive === alive));
  const news = latest();
  return [
    notices(),
    news.length > 0 && h('ul.card.story', { id: 'news', 'aria-label': t('news') }, news.map(storyLine)),
    view.facts.length > 0 && h('div.chips', { id: 'facts' }, view.facts.map((fact) => h('span.chip.loud', capital(fact.text)))),
    game().referee ? rulingCard() : moves(),
    section('living', cast ? t('table') : `${t('living')} · ${living.length}`, seatList(living)),
    dead.length > 0 && section('graveyard', `${t('graveyard')} · ${dead.length}`, seatList(dead)),
  ];
}

function notices() {
  const { view, phone } = game();
  const lent = state.screen.members.filter((member) => member.mine && member.bot);
  const takeBack = ({ name }) =>
    h('div.card.row', h('span.grow', t('botPlays', name)), h('button', { onclick: () => send({ bot: { name, on: false } }) }, t('takeBack')));
  const look = (number) => {
    const { name } = view.seats.find((seat) => seat.number === number);
    return h('button.chip', { onclick: () => confirmFirst(t('iAm', name), t('hideFromOthers'), () => send({ look: number })) }, name);
  };
  return h('div.stack', { id: 'notices' }, lent.map(takeBack),
    !view.me && !phone && !game().referee && [h('p.faint.small.hint', t('watching')), openSeats()],
    !view.me && phone && section('looks', t('lookAt'), h('div.chips', phone.seats.map(look))));
}

/** In a secret phase, someone with nothing to do gets seats to tap like everyone else. */
const isBlendingIn = () => game().secret && game().awaited && mySeat()?.alive && game().view.offers.every(isWriting);

function moves() {
  const { view, cast, phone } = game();
  const [me, armed] = [mySeat(), armedOffer()];
  const offers = view.offers.filter((offer) => !isWriting(offer));
  const title = cast || phone ? `${t('yourMove')} · ${me?.name}` : t('yourMove');
  if (isBlendingIn()) return section('moves', title, h('p.order', t('blendIn')), h('p.faint.small', t('nothingSecret')), h('div.chosen'));
  if (!offers.length) {
    const hint = me && !me.alive ? t('youAreDead') : view.phase.about;
    return hint && h('p.faint.hint', { id: 'hint' }, hint);
  }
  const uses = (offer) => offer.uses !== null && h('small', t('usesLeft', offer.uses));
  const button = (offer) => {
    const { id, name } = offer.action;
    const onclick = () => (aimsAtSeats(offer) ? set({ action: ui.action === id ? null : id }) : pursue(offer));
    const isOn = aimsAtSeats(offer) ? offer === armed : me.choices.some((choice) => choice.action === id);
    return h('button.action', { id: `action-${id}`, 'aria-pressed': isOn, onclick }, capital(name), uses(offer));
  };
  const choice = ({ text, slot }) =>
    h('div.row.chosen', icon('check'), h('b.grow', capital(text)),
      !offers.some((offer) => offer.required && offer.slot === slot) && h('button.quiet', { onclick: () => send({ pass: slot }) }, t('undo')));
  const about = (armed ?? (offers.length === 1 && offers[0])).action?.about ?? view.phase.about;
  const isOnlyOne = offers.length === 1 && armed && !armed.optional;
  // The choice and the hint take the same room, so that the seats never move under a finger.
  return section('moves', title,
    isOnlyOne ? h('p.order', capital(armed.action.name), uses(armed)) : h('div.actions', offers.map(button)),
    about && h('p.faint.small', about),
    h('div', { role: 'status' }, me.choices.length ? me.choices.map(choice) : armed && h('p.row.chosen.open', t('tapTarget'))));
}

function seatList(seats) {
  const hasBars = seats.some((seat) => seat.facts.some((fact) => fact.bar));
  const isTarget = (seat) => Boolean(armedOffer()?.first.answers.some((answer) => answer.seat === seat.number));
  // Tiles with bars are tall, so those to tap come first.
  const ordered = hasBars ? [...seats].sort((a, b) => isTarget(b) - isTarget(a)) : seats;
  return h('ul.seats', { class: (hasBars || !seats[0]?.alive) && 'wide' }, ordered.map((seat) => h('li', seatTile(seat))));
}

function seatTile(seat) {
  const armed = armedOffer();
  const answer = armed?.first.answers.find((answer) => answer.seat === seat.number);
  const attributes = { id: `seat-${seat.number}`, class: [!seat.alive && 'dead', armed && !answer && 'idle'] };
  const button = (isPressed, onclick) => h('button.seat', { ...attributes, 'aria-pressed': isPressed, onclick }, seatContent(seat));
  if (isBlendingIn() && seat.alive) return button(ui.decoy === seat.number, () => set({ decoy: seat.number }));
  if (!answer) return h('div.seat', attributes, seatContent(seat));
  const aim = () => pursue(armed, [answer.word]);
  const isFinal = armed.instant && game().actions[armed.action.id].args === 1 && !game().actions[armed.action.id].open;
  const confirmed = () => confirmFirst(`${capital(armed.action.name)} → ${seat.name}`, t('cannotUndo'), aim);
  return button(mySeat().choices.some((choice) => choice.target === seat.number && choice.action === armed.action.id), isFinal ? confirmed : aim);
}

function seatContent(seat) {
  const { view, holders, ready, cast, secret } = game();
  const member = state.screen.members[holders[seat.number - 1]];
  const isMe = seat.number === view.me;
  const backers = aimedAt(seat.number);
  // One's own role stays on its card, away from a neighbour's glance.
  const role = !cast && !(isMe && seat.alive) && seat.role?.name;
  const notes = [isMe && t('you'), role, cast && member?.name, seat.alive && member && standing(member)].filter(Boolean);
  const aim = ({ target, text }) => (target ? `→ ${view.seats.find((other) => other.number === target)?.name}` : capital(text));
  return [
    seat.alive ? avatar(seat.name, seat.number) : h('span.avatar', icon('grave')),
    h('span.grow', h('span.name', seat.name),
      seat.choices.length ? h('small.aim', seat.choices.map(aim).join(' · ')) : h('small.faint', notes.join(' · ')),
      (!isMe || cast) && facts(seat)),
    backers.names.length > 0 && h('span.count', { role: 'img', 'aria-label': t('aimedAt', backers.names.join(', ')) }, backers.count),
    ready.includes(seat.number) && !secret && h('span.tick', { role: 'img', 'aria-label': t('isReady') }, icon('check')),
  ];
}

export function facts(seat) {
  const bar = ({ text, bar: [value, max] }) => h('span.bar', h('small', capital(text)), h('progress', { max, value, 'aria-hidden': true }));
  const [bars, labels] = [true, false].map((isBar) => seat.facts.filter((fact) => Boolean(fact.bar) === isBar));
  return [
    bars.length > 0 && h('span.bars', bars.map(bar)),
    labels.length > 0 && h('small.facts', labels.map((fact) => capital(fact.text)).join(' · ')),
  ];
}

export function endPanel() {
  const { seats, outcome, me } = game().view;
  const [winners, rest] = [true, false].map((won) => seats.filter((seat) => outcome.winners.includes(seat.number) === won));
  const row = (seat) =>
    h('li.row', avatar(seat.name, seat.number), h('span.grow', h('span.name', seat.name), !seat.alive && h('small.faint', t('dead'))),
      h('span.end', h('b', seat.role?.name), seat.side?.name !== seat.role?.name && h('small.faint', seat.side?.name)));
  const list = (id, title, seats) => seats.length > 0 && section(id, title, h('ul.card.rows', seats.map(row)));
  return [
    h('header.hero', { id: 'outcome' }, icon(winners.length ? 'cup' : 'grave'),
      me && winners.length > 0 && h('p.title', t(outcome.winners.includes(me) ? 'youWin' : 'youLose')), h('p', outcome.text),
      h('button', { onclick: () => set({ tab: 'chat' }) }, t('wholeStory'))),
    list('winners', t('winners'), winners),
    list('rest', t(winners.length ? 'theRest' : 'players'), rest),
  ];
}
