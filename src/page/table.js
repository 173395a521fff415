// The table's tab: the news, the actions on offer, the seats to aim them at, and the graveyard.

/** @import { Member, Offer } from './types.js' */

import { aimsAtSeats, armedOffer, myChoices, tableOffers, targetsOf } from './aiming.js';
import { begin, takeBack } from './choosing.js';
import { privateLooks } from './cover.js';
import { isInTheOpen, isTelling, peekBar } from './discretion.js';
import { h } from './dom.js';
import { icon } from './icons.js';
import { watcherNote } from './joining.js';
import { newsCard } from './news.js';
import { request } from './outbox.js';
import { section } from './parts.js';
import { rulingCard } from './referee.js';
import { seatList } from './seats.js';
import { game, isSeated, mySeat, screen, seatAt, set, ui } from './state.js';
import { capital, t } from './text.js';

export function tablePanel() {
  const { view, cast, referee } = game();
  const [living, dead] = [true, false].map((alive) => view.seats.filter((seat) => seat.alive === alive));
  const botNote = (/** @type {Member} */ { name }) =>
    h('div.card.row', h('span.grow', t('botPlays', name)), h('button', { 'data-means': name, onclick: () => request({ bot: { name, on: false } }) }, t('takeBack')));
  return [
    h('div.stack', { id: 'notes' }, screen().members.filter((member) => member.mine && member.bot).map(botNote), !isSeated() && !referee && watcherNote()),
    newsCard(isInTheOpen()),
    peekBar(),
    gameFacts(),
    privateLooks(),
    referee ? rulingCard() : moves(),
    section('living', cast ? t('table') : [t('living'), living.length, votesNeeded()].filter(Boolean).join(' · '), seatList(living)),
    dead.length > 0 && section('graveyard', `${t('graveyard')} · ${dead.length}`, seatList(dead)),
  ];
}

export const votesNeeded = () => game().view.votes_needed !== undefined && t('votesNeeded', game().view.votes_needed);

export const gameFacts = () =>
  game().view.facts.length > 0 && h('div.chips', { id: 'facts' }, game().view.facts.map((fact) => h('span.chip.loud', capital(fact.text))));

/** What to say to someone who has nothing to choose. */
function idleHint() {
  const { view, choosing, holders, secret, awaited } = game();
  const player = (/** @type {number} */ number) => [seatAt(number)?.name, screen().members[holders[number - 1]]?.name].filter(Boolean).join(' · ');
  if (choosing.length) return t('waitingFor', choosing.map(player).join(', '));
  if (mySeat()?.alive === false) return t('youAreDead');
  // The phase has stopped for something that this seat knows nothing of, such as a ruling.
  return secret && view.me && !awaited ? t('resolving') : view.phase.about;
}

/** @param {Offer} offer */
const prompt = ({ first, action }) => (first?.prompt && game().actions[action.id].args > 1 ? first.prompt : t('tapTarget'));

/** Whom a player's partners have picked in secret. On their tiles, it would show a neighbour who they are. */
function partnersPicks() {
  const { view, secret } = game();
  const picks = view.seats.filter((seat) => seat.number !== view.me).flatMap((seat) => seat.choices.filter((choice) => choice.secret).flatMap(targetsOf));
  const named = [...new Set(picks)].map((number) => {
    const count = picks.filter((pick) => pick === number).length;
    return `${seatAt(number)?.name}${count > 1 ? ` ×${count}` : ''}`;
  });
  return secret && named.length > 0 && h('small.notes.faint', t('partnersPick', named.join(', ')));
}

function moves() {
  const [{ view, cast, phone, secret }, offers, armed] = [game(), tableOffers(), armedOffer()];
  const choices = myChoices().filter((choice) => !isInTheOpen() || !isTelling(choice.action) || offers.some((offer) => offer.action.id === choice.action));
  if (!offers.length) return idleHint() && h('p.faint.hint', { id: 'hint' }, idleHint());
  const uses = (/** @type {Offer} */ offer) => offer.uses !== null && h('small', t('usesLeft', offer.uses));
  const button = (/** @type {Offer} */ offer) => {
    const { id, name } = offer.action;
    const onclick = () => (aimsAtSeats(offer) ? set({ action: ui.action === id ? null : id }) : begin(offer));
    const isOn = aimsAtSeats(offer) ? offer.action.id === armed?.action.id : choices.some((choice) => choice.action === id);
    return h('button.action', { id: `action-${id}`, 'aria-pressed': isOn, onclick }, capital(name), uses(offer));
  };
  const chosen = (/** @type {ReturnType<typeof myChoices>[0]} */ { text, slot, isUnderWay }) =>
    h('div.row.chosen', { class: isUnderWay && 'under-way' }, icon('check'), h('b.grow', capital(text), partnersPicks()), isUnderWay && h('small.sending', t('sending')),
      offers.some((offer) => offer.slot === slot && !offer.required) && h('button.quiet', { 'data-means': slot, onclick: () => takeBack(slot) }, t('undo')));
  // A day ability must not push aside what the phase is for.
  const described = armed ?? (secret && offers.length === 1 ? offers[0] : null);
  const isOnlyOne = offers.length === 1 && armed?.tap && !armed.optional;
  // In secret, every role gets the same heading. "Kill" in large letters could be read from the next chair.
  const isHushed = secret && !cast;
  // The choice and the hint take the same room, so that the seats never move under a finger.
  return h('section', { id: 'moves', class: isHushed && 'hushed' }, h('h2', cast || phone ? `${t('yourMove')} · ${mySeat().name}` : t('yourMove')),
    isOnlyOne ? h('p.order', isHushed ? t('pickSomeone') : [capital(armed.action.name), uses(armed)]) : h('div.actions', offers.map(button)),
    h('p.faint.small', isOnlyOne && isHushed && [h('b', `${capital(armed.action.name)}. `), armed.uses !== null && `(${t('usesLeft', armed.uses)}) `],
      described?.action.about || view.phase.about),
    h('div', { role: 'status' }, choices.length ? choices.map(chosen) : h('p.row.chosen.open', armed && h('span.grow', prompt(armed), partnersPicks()))));
}
