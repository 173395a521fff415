// The answers to one question, as buttons.

/** @import { Answer, Question } from './types.js' */

import { h } from './dom.js';
import { emblem, rolesOf, seatLook, slotLook } from './looks.js';
import { avatar, facts } from './parts.js';
import { isFound, searchBox } from './sheets.js';
import { game, guide, mySeat, screen, seatAt, state } from './state.js';
import { capital } from './text.js';

/** A question with more answers than this gets a search box, and its answers lose their descriptions. */
const MANY = 16;

/** @param {Question} question */
export const isLong = ({ answers }) => answers.length > MANY;

/** @param {Answer} answer */
const isRole = ({ word, seat }) => !seat && Object.hasOwn(guide().icons, word.split('+')[0]);

/** Roles that may be in play come first, and then by name. The table's own order begins with the true one. @param {Answer[]} answers */
function sortedRoles(answers) {
  const listed = new Set(screen().slots.flatMap((slot) => rolesOf(slot.id)).map((role) => role.id));
  const rank = (/** @type {Answer} */ { word }) => Number(!listed.has(word.split('+')[0]));
  return [...answers].sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name, state.lang));
}

/** How many there are of each answer, if they all come out of one stock, such as an inventory. @param {Answer[]} answers */
function stock(answers) {
  const all = [mySeat(), game().view, ...game().view.seats].flatMap((holder) => holder?.facts ?? []);
  return all.find(({ counts }) => counts && answers.every(({ word }) => Object.hasOwn(counts, word)))?.counts;
}

/**
 * @param {Question} question
 * @param {string} means What has been chosen so far, in words.
 * @param {(answer: Answer) => unknown} pick
 */
export function answerList(question, means, pick) {
  const [{ cast }, areRoles, counts] = [game(), question.answers.every(isRole), stock(question.answers)];
  const button = (/** @type {Answer} */ answer) => {
    const [{ word, name, about }, seat] = [answer, seatAt(answer.seat)];
    const attributes = { id: `answer-${word}`, 'data-means': means, onclick: () => pick(answer) };
    const look = areRoles ? slotLook(word) : cast && seat && seatLook(seat);
    const picture = look ? emblem(look) : seat && avatar(name, seat.number);
    if (isLong(question)) return h('button.chip', attributes, picture, capital(name));
    return h('button.row.answer', attributes, picture,
      h('span.grow', h('b', capital(name)), about && h('small.faint', about), facts(seat?.facts.filter((fact) => cast || fact.bar) ?? [])),
      counts && h('b.answered', `×${counts[word]}`));
  };
  return [
    // What a character has, such as gold, bears on what they pick.
    cast && !question.answers.some((answer) => answer.seat) && h('div.purse', { id: 'purse' }, facts(mySeat()?.facts ?? [])),
    isLong(question) && searchBox(),
    h('div', { class: isLong(question) ? 'chips' : 'stack' }, (areRoles ? sortedRoles(question.answers) : question.answers).filter(isFound).map(button)),
  ];
}
