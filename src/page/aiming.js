// The player's own choices as they will stand, what a tap on a seat means, and the votes for each.

/** @import { Choice, Offer, Seat } from './types.js' */

import { isHushed, isOnShow, isTelling } from './discretion.js';
import { movesUnderWay } from './outbox.js';
import { game, mySeat, state, ui } from './state.js';
import { t } from './text.js';

/** The id of what someone with nothing to choose is offered in a secret phase. No pack's action can have it. */
export const DECOY = ':decoy';

/** Actions whose point is what they say belong with the chat. @param {Offer} offer */
export const isWriting = (offer) => Boolean(offer.talk && game().actions[offer.action.id]?.writes);

/** Those on offer besides the chat itself. The ones that every role has come first. */
export function writingOffers() {
  const { view, talk, actions } = game();
  const rank = (/** @type {Offer} */ { action }) => Number(actions[action.id].telling);
  return view.offers.filter((offer) => isWriting(offer) && isOnShow(offer) && offer.action.id !== talk).sort((one, other) => rank(one) - rank(other));
}

/** @param {Offer} offer */
export const aimsAtSeats = (offer) => Boolean(offer.first?.answers.some((answer) => answer.seat));

/**
 * The offers for the table's tab. Someone who has none in a secret phase gets a decoy, so that a neighbour cannot tell.
 * @returns {Offer[]}
 */
export function tableOffers() {
  const { view, secret, awaited, referee } = game();
  const offers = referee ? [] : view.offers.filter((offer) => !isWriting(offer) && isOnShow(offer));
  if (offers.length || !secret || !awaited || !view.me) return offers;
  const first = { prompt: '', optional: false, text: null, answers: view.seats.map(({ name, number }) => ({ word: '', name, about: '', seat: number })) };
  return [{ action: { id: DECOY, name: t('blendIn'), about: t('nothingSecret') }, slot: DECOY, optional: false, instant: false, uses: null, first, tap: true }];
}

/** The offer that a tap on a seat answers: the one picked, or else the phase's own. A role's own ability must be picked. */
export function armedOffer() {
  const offers = tableOffers().filter(aimsAtSeats);
  // In secret, the one picked may be an action that aims at nobody.
  if (isHushed() && tableOffers().some((offer) => offer.action.id === ui.action && !aimsAtSeats(offer))) return undefined;
  return offers.find((offer) => offer.action.id === ui.action) ?? offers.find((offer) => offer.tap && (offer.required || !isTelling(offer.action.id)));
}

/** @returns {(Choice & { isUnderWay?: boolean })[]} */
export function myChoices() {
  const decoy = tableOffers()[0]?.slot === DECOY && game().view.seats.find((seat) => seat.number === ui.decoy);
  if (decoy) return [{ action: DECOY, slot: DECOY, target: decoy.number, text: `${t('blendIn')} → ${decoy.name}`, isUnderWay: !state.connected }];
  return movesUnderWay().reduce(
    (choices, { slot, choice }) => [...choices.filter((old) => old.slot !== slot), ...(choice ? [{ ...choice, isUnderWay: true }] : [])],
    mySeat()?.choices ?? []);
}

/** @param {Choice} choice */
export const targetsOf = ({ target, targets }) => targets ?? (target ? [target] : []);

/**
 * Who has openly voted for a seat, and their count as its badge shows it. It has only what the table has taken.
 * @param {Seat} seat
 */
export function votesFor({ number }) {
  const { seats, votes_needed: needed } = game().view;
  const open = seats.flatMap(({ name, choices }) => choices.filter((choice) => !choice.secret).map((choice) => ({ name, ...choice })));
  // Where the pack says which action is the vote, no other counts.
  const isDeclared = needed !== undefined || open.some((choice) => choice.weight !== undefined);
  const counted = open.filter((choice) => targetsOf(choice).includes(number) && (!isDeclared || choice.weight !== undefined));
  const votes = counted.reduce((sum, choice) => sum + (choice.weight ?? 1), 0);
  return { names: counted.map((choice) => choice.name), count: needed === undefined ? `${votes}` : `${votes}/${needed}` };
}
