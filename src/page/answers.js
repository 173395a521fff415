// The answers to one question, as buttons.

/** @import { Answer, Fact, Question } from './types.js' */

import { h } from './dom.js';
import { emblem, rolesOf, seatLook, slotLook } from './looks.js';
import { avatar, facts } from './parts.js';
import { isFound, searchBox } from './sheets.js';
import { game, guide, mySeat, screen, seatAt, state } from './state.js';
import { capital } from './text.js';

/** A question with more answers than this gets a search box, and its answers lose their descriptions. */
const MANY = 16;

/** @param {Pick<Question, 'answers'>} question */
export const isLong = ({ answers }) => answers.length > MANY;

/** @param {Answer} answer */
const isRole = ({ word, seat }) => !seat && Object.hasOwn(guide().icons, word.split('+')[0]);

/** Roles that may be in play come first, and then by name. The table's own order begins with the true one. @param {Answer[]} answers */
export function inOrder(answers) {
  if (!answers.every(isRole)) return answers;
  const listed = new Set(screen().slots.flatMap((slot) => rolesOf(slot.id)).map((role) => role.id));
  const rank = (/** @type {Answer} */ { word }) => Number(!listed.has(word.split('+')[0]));
  return [...answers].sort((one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name, state.lang));
}

/** The fact that has a number for every answer and for least else, such as an inventory or a list of prices. @param {Answer[]} answers */
function tally(answers) {
  const all = [mySeat(), game().view, ...game().view.seats].flatMap((holder) => holder?.facts ?? []);
  const size = (/** @type {Fact} */ { counts }) => Object.keys(counts ?? {}).length;
  return all.filter(({ counts }) => counts && answers.every(({ word }) => Object.hasOwn(counts, word))).sort((one, other) => size(one) - size(other)).at(0);
}

/**
 * @param {Question} question
 * @param {string} means What has been chosen so far, in words.
 * @param {(answer: Answer) => unknown} pick
 */
export function answerList(question, means, pick) {
  const [{ cast }, areRoles, counted] = [game(), question.answers.every(isRole), tally(question.answers)];
  // If the answers are the whole of one such fact, no other bears on them.
  const isWhole = Object.keys(counted?.counts ?? {}).length === question.answers.length;
  const own = mySeat()?.facts.filter((fact) => !(isWhole && fact.counts)) ?? [];
  const button = (/** @type {Answer} */ answer) => {
    const [{ word, name, about }, seat] = [answer, seatAt(answer.seat)];
    const attributes = { id: `answer-${word}`, 'data-means': means, onclick: () => pick(answer) };
    const look = areRoles ? slotLook(word) : cast && seat && seatLook(seat);
    const picture = look ? emblem(look) : seat && avatar(name, seat.number);
    if (isLong(question)) return h('button.chip', attributes, picture, capital(name));
    return h('button.row.answer', attributes, picture,
      h('span.grow', h('b', capital(name)), about && h('small.faint', about), facts(seat?.facts.filter((fact) => cast || fact.bar) ?? [])),
      counted && h('span.answered.tally', h('small.faint', capital(counted.name)), ' ', h('b', `${counted.counts?.[word]}`)));
  };
  return [
    // What a character has, such as gold, bears on what they pick.
    cast && !question.answers.some((answer) => answer.seat) && h('div.purse', { id: 'purse' }, facts(own)),
    isLong(question) && searchBox(),
    h('div', { class: isLong(question) ? 'chips' : 'stack' }, inOrder(question.answers).filter(isFound).map(button)),
  ];
}
