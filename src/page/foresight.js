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
  /** @type {Step | null | undefined} */
  let step = first && { question: first, then: state.ahead[action.id] ?? {} };
  /** @type {Answer[]} */
  const path = [];
  for (const answer of answers) {
    if (!step) return undefined;
    // Where there were too many answers to follow, the last stands in for the others.
    path.push(Object.hasOwn(step.then, answer.word) ? answer : step.question.answers.at(-1) ?? answer);
    step = step.then[path[path.length - 1].word];
  }
  return step && withoutStandIns(step.question, path.filter((it) => !has(answers, it)), answers.filter((it) => !has(path, it)));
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
