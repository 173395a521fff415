// @ts-check
// What a tap on a seat means, and how many choices are aimed at each.

import { state } from './link.js';
import { ui } from './parts.js';

/**
 * @typedef {import('./choosing.js').Offer} Offer
 * @typedef {{ target: number | null, weight?: number }} Choice
 * @typedef {{ name: string, choices: Choice[] }} Seat
 * @typedef {{ seats: Seat[], offers: Offer[], votes_needed?: number }} View
 */

/** @returns {View} */
const view = () => state.screen.game.view;

/** @param {Offer} offer */
export const aimsAtSeats = (offer) => offer.first?.answers.some((answer) => answer.seat);

/** The offer that a tap on a seat answers: the one picked, or else the phase's own. */
export function armedOffer() {
  const offers = state.screen.game.referee ? [] : view().offers.filter(aimsAtSeats);
  return offers.find((offer) => offer.action.id === ui.action) ?? offers.find((offer) => offer.tap);
}

/**
 * Who has aimed at a seat, and their count as its badge shows it. Where there is a ballot, only its votes count.
 * @param {number} number
 */
export function aimedAt(number) {
  const { seats, votes_needed: needed } = view();
  const choices = seats.flatMap(({ name, choices }) => choices.map((choice) => ({ name, ...choice })));
  const isBallot = needed !== undefined || choices.some((choice) => choice.weight !== undefined);
  const counted = choices.filter(({ target, weight }) => target === number && (!isBallot || weight !== undefined));
  const names = [...new Set(counted.map((choice) => choice.name))];
  const votes = isBallot ? counted.reduce((sum, choice) => sum + (choice.weight ?? 0), 0) : names.length;
  return { names, count: needed === undefined ? `${votes}` : `${votes}/${needed}` };
}
