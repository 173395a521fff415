// An action's later questions, from what the table sent ahead. With them a whole choice needs no connection.

/** @import { Answer, Offer, Question, Step } from './types.js' */

import { state } from './state.js';

/**
 * @param {Answer[]} answers
 * @param {Answer} answer
 */
const has = (answers, { word }) => answers.some((other) => other.word === word);

/**
 * The question after these answers: null if there is none, and undefined if that was not sent.
 * @param {Offer} offer
 * @param {Answer[]} answers
 * @returns {Question | null | undefined}
 */
export function foreseen({ action, first }, answers) {
  if (!first) return undefined;
  /** @type {Step} */
  let step = { question: first, then: state.ahead[action.id] ?? {} };
  /** The answers that were followed in place of others, those others, and the items of the list that is being made. @type {Answer[][]} */
  const [standIns, given, items] = [[], [], []];
  for (const answer of answers) {
    // Where there were too many answers to follow, the last stands in for the others.
    const followed = Object.hasOwn(step.then, answer.word) ? answer : step.question.answers.at(-1) ?? answer;
    const next = step.then[followed.word];
    if (!next) return next;
    if ('again' in next) {
      items.push(answer);
      continue;
    }
    standIns.push(followed);
    given.push(answer);
    [step, items.length] = [next, 0];
  }
  const question = withoutStandIns(step.question, standIns.filter((it) => !has(given, it)), given.filter((it) => !has(standIns, it)));
  // What an answer says of the list so far was written for an empty one.
  return items.length ? { ...question, answers: question.answers.filter((it) => !has(items, it)).map((it) => ({ ...it, about: '' })) } : question;
}

/**
 * A question that was put after some stand-ins, as it would be put after the answers that were really given.
 * @param {Question} question
 * @param {Answer[]} standIns
 * @param {Answer[]} given
 */
function withoutStandIns(question, standIns, given) {
  const pairs = standIns.map((standIn, at) => [standIn, given[at] ?? standIn]);
  const reword = (/** @type {string} */ text) => pairs.reduce((text, [standIn, real]) => text.split(standIn.name).join(real.name), text);
  const mend = (/** @type {Answer} */ answer) => {
    // A question that leaves out what has been picked has left out the wrong one.
    const swapped = pairs.find(([standIn, real]) => real.word === answer.word && !has(question.answers, standIn));
    const isNamed = answer.seat || has(standIns, answer);
    return swapped?.[0] ?? (isNamed ? answer : { ...answer, name: reword(answer.name), about: reword(answer.about) });
  };
  return { ...question, answers: question.answers.map(mend) };
}
