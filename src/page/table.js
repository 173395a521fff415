// The table's tab: the news, the actions on offer, the seats to aim them at, and the graveyard.

/** @import { Member, Offer } from './types.js' */

import { aimsAtSeats, armedOffer, myChoices, tableOffers } from './aiming.js';
import { begin, takeBack } from './choosing.js';
import { isInPlace } from './concluding.js';
import { privateLooks } from './cover.js';
import { isInTheOpen, isTelling, isVeiled, peekBar } from './discretion.js';
import { h } from './dom.js';
import { hushedMoves } from './hushed.js';
import { icon } from './icons.js';
import { watcherNote } from './joining.js';
import { newsCard } from './news.js';
import { request } from './outbox.js';
import { moveHeading, section } from './parts.js';
import { rulingCard } from './referee.js';
import { seatFacts, seatList } from './seats.js';
import { game, isSeated, mySeat, screen, seatAt, set, ui } from './state.js';
import { capital, t } from './text.js';

export function tablePanel() {
  const { view, cast, referee } = game();
  const [living, dead] = [true, false].map((alive) => view.seats.filter((seat) => seat.alive === alive));
  const hasSmallPrint = isInPlace();
  const botNote = (/** @type {Member} */ { name }) =>
    h('div.card.row', h('span.grow', t('botPlays', name)), h('button', { 'data-means': name, onclick: () => request({ bot: { name, on: false } }) }, t('takeBack')));
  return [
    h('div.stack', { id: 'notes' }, screen().members.filter((member) => member.mine && member.bot).map(botNote), !isSeated() && !referee && watcherNote()),
    newsCard(isInTheOpen() || (hasSmallPrint && isVeiled())),
    peekBar(),
    gameFacts(),
    privateLooks(),
    referee ? rulingCard() : hasSmallPrint ? hushedMoves() : moves(),
    section('living', cast ? t('table') : [t('living'), living.length, votesNeeded()].filter(Boolean).join(' · '), seatList(living), seatFacts(living)),
    dead.length > 0 && section('graveyard', `${t('graveyard')} · ${dead.length}`, seatList(dead)),
  ];
}

export const votesNeeded = () => game().view.votes_needed !== undefined && t('votesNeeded', game().view.votes_needed);

export function gameFacts() {
  const facts = game().view.facts.filter((fact) => !(fact.secret && isVeiled()));
  return facts.length > 0 && h('div.chips', { id: 'facts' }, facts.map((fact) => h('span.chip.loud', capital(fact.text))));
}

/** Whose turn it is, where everyone knows that. */
export function waitingFor() {
  const { choosing, holders, cast } = game();
  const player = (/** @type {number} */ number) => [seatAt(number)?.name, cast && screen().members[holders[number - 1]]?.name].filter(Boolean).join(' · ');
  return choosing.length > 0 && t('waitingFor', choosing.map(player).join(', '));
}

/** What to say to someone who has nothing to choose. */
function idleHint() {
  const { view, choosing, secret, awaited } = game();
  if (choosing.length) return waitingFor();
  if (mySeat()?.alive === false) return t('youAreDead');
  // The phase has stopped for something that this seat knows nothing of, such as a ruling.
  return secret && view.me && !awaited ? t('resolving') : view.phase.about;
}

/** @param {Offer} offer */
const prompt = ({ first, action }) => (first?.prompt && game().actions[action.id].args > 1 ? first.prompt : t('tapTarget'));

/** On a small screen the news may have pushed the seats out of sight. @param {string | null} action */
function arm(action) {
  set({ action });
  if (action) [...document.querySelectorAll('button.seat')].slice(0, 4).at(-1)?.scrollIntoView({ block: 'nearest' });
}

function moves() {
  const [{ view }, offers, armed] = [game(), tableOffers(), armedOffer()];
  const choices = myChoices().filter((choice) => !isInTheOpen() || !isTelling(choice.action) || offers.some((offer) => offer.action.id === choice.action));
  const speech = game().choosing.includes(view.me ?? 0) && view.offers.find(({ action }) => action.id === game().talk);
  if (!offers.length && speech) return h('button.primary', { id: 'speak', onclick: () => set({ tab: 'chat' }) }, t('yourTurn'), h('small', speech.action.about));
  if (!offers.length) return idleHint() && h('p.faint.hint', { id: 'hint' }, idleHint());
  const uses = (/** @type {Offer} */ offer) => offer.uses !== null && h('small', t('usesLeft', offer.uses));
  const button = (/** @type {Offer} */ offer) => {
    const { id, name } = offer.action;
    const onclick = () => (aimsAtSeats(offer) ? arm(ui.action === id ? null : id) : begin(offer));
    const isOn = aimsAtSeats(offer) ? offer.action.id === armed?.action.id : choices.some((choice) => choice.action === id);
    return h('button.action', { id: `action-${id}`, 'aria-pressed': isOn, onclick }, capital(name), uses(offer));
  };
  const chosen = (/** @type {ReturnType<typeof myChoices>[0]} */ { text, slot, isUnderWay }) =>
    h('div.row.chosen', { class: isUnderWay && 'under-way' }, icon('check'), h('b.grow', capital(text)), isUnderWay && h('small.sending', t('sending')),
      offers.some((offer) => offer.slot === slot && !offer.required) && h('button.quiet', { 'data-means': slot, onclick: () => takeBack(slot) }, t('undo')));
  const isOnlyOne = offers.length === 1 && armed?.tap && !armed.optional;
  // What a single tap would settle is explained beforehand.
  const abrupt = offers.filter(({ first, instant, action }) => !first && !instant && action.about).map(({ action }) => `${capital(action.name)}: ${action.about}`);
  // The choice and the hint take the same room, so that the seats never move under a finger.
  return h('section', { id: 'moves' }, moveHeading(),
    isOnlyOne ? h('p.order', capital(armed.action.name), uses(armed)) : h('div.actions', offers.map(button)),
    h('p.faint.small', armed?.action.about || (!armed && abrupt.join(' ')) || view.phase.about),
    h('div', { role: 'status' }, choices.length ? choices.map(chosen) : h('p.row.chosen.open', armed && h('span.grow', prompt(armed)))));
}
