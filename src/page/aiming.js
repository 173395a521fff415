// The player's own choices as they will stand, what a tap on a seat means, and how many choices are aimed at each.

/** @import { Choice, Offer, Seat } from './types.js' */

import { movesUnderWay } from './outbox.js';
import { game, mySeat, ui } from './state.js';
import { t } from './text.js';

/** The id of what someone with nothing to choose is offered in a secret phase. No pack's action can have it. */
export const DECOY = ':decoy';

/** Actions whose point is what they say belong with the chat. @param {Offer} offer */
export const isWriting = (offer) => Boolean(offer.talk && game().actions[offer.action.id]?.writes);

/** @param {Offer} offer */
export const aimsAtSeats = (offer) => Boolean(offer.first?.answers.some((answer) => answer.seat));

/**
 * The offers for the table's tab. The decoy is drawn just as a real one is, so that a neighbour cannot tell.
 * @returns {Offer[]}
 */
export function tableOffers() {
  const { view, secret, awaited, referee } = game();
  const offers = referee ? [] : view.offers.filter((offer) => !isWriting(offer));
  if (offers.length || !secret || !awaited || !mySeat()?.alive) return offers;
  const others = view.seats.filter((seat) => seat.alive && seat.number !== view.me);
  const first = { prompt: '', optional: false, text: null, answers: others.map(({ name, number }) => ({ word: '', name, about: '', seat: number })) };
  return [{ action: { id: DECOY, name: t('blendIn'), about: t('nothingSecret') }, slot: DECOY, optional: false, instant: false, uses: null, first, tap: true }];
}

/** The offer that a tap on a seat answers: the one picked, or else the phase's own. */
export function armedOffer() {
  const offers = tableOffers().filter(aimsAtSeats);
  return offers.find((offer) => offer.action.id === ui.action) ?? offers.find((offer) => offer.tap);
}

/** @returns {(Choice & { isUnderWay?: boolean })[]} */
export function myChoices() {
  const decoy = game().view.seats.find((seat) => seat.number === ui.decoy);
  if (decoy) return [{ action: DECOY, slot: DECOY, target: decoy.number, text: `${t('blendIn')} → ${decoy.name}` }];
  return movesUnderWay().reduce(
    (choices, { slot, choice }) => [...choices.filter((old) => old.slot !== slot), ...(choice ? [{ ...choice, isUnderWay: true }] : [])],
    mySeat()?.choices ?? []);
}

/** @param {Choice} choice */
export const targetsOf = ({ target, targets }) => targets ?? (target ? [target] : []);

/**
 * Who has aimed at a seat, and their count as its badge shows it. Where there is a ballot, only its votes count.
 * @param {Seat} seat
 */
export function aimedAt({ number }) {
  const { seats, me, votes_needed: needed } = game().view;
  const choicesOf = (/** @type {Seat} */ seat) => (seat.number === me && ui.decoy ? myChoices() : seat.choices);
  const choices = seats.flatMap((seat) => choicesOf(seat).map((choice) => ({ name: seat.name, ...choice })));
  const isBallot = needed !== undefined || choices.some((choice) => choice.weight !== undefined);
  const counted = choices.filter((choice) => targetsOf(choice).includes(number) && (!isBallot || choice.weight !== undefined));
  const aimers = [...new Set(counted.map((choice) => choice.name))];
  // A player's own choice, with nobody else's beside it, would look like a vote.
  const names = !isBallot && aimers.every((name) => name === seats.find((seat) => seat.number === me)?.name) ? [] : aimers;
  const votes = isBallot ? counted.reduce((sum, choice) => sum + (choice.weight ?? 0), 0) : names.length;
  return { names, count: needed === undefined ? `${votes}` : `${votes}/${needed}` };
}
