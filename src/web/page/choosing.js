// @ts-check
// From an offered action to a move: a sheet for each of its questions.

import { h } from './dom.js';
import { send, state } from './link.js';
import { avatar, confirmFirst, lineForm, set, sheet, ui } from './parts.js';
import { capital, t } from './text.js';

/**
 * @typedef {{ word: string, name: string, about: string, seat: number | null }} Answer
 * @typedef {{ prompt: string, optional: boolean, text: number | null, answers: Answer[] }} Question
 * @typedef {{ id: string, name: string, about: string }} Named
 * @typedef {{ action: Named, slot: string, instant: boolean, first: Question | null, talk?: true, tap?: true, kept?: string }} Offer
 * @typedef {{ args: number, writes: boolean, open: boolean }} Shape
 */

/**
 * @param {Offer} offer
 * @returns {Shape}
 */
const shape = (offer) => state.screen.game.actions[offer.action.id];

/**
 * Actions whose point is what they say belong with the chat.
 * @param {Offer} offer
 */
export const isWriting = (offer) => offer.talk && shape(offer).writes;

/**
 * @param {Offer} offer
 * @param {string[]} args
 * @returns {Promise<unknown>} The reply, or null if it was refused.
 */
async function choose(offer, args) {
  const done = await send({ choose: { action: offer.action.id, args } });
  if (done) set({ sheet: null, action: offer.instant ? null : ui.action });
  return done;
}

/**
 * Asks for whatever an action still needs after these answers, then chooses it.
 * @param {Offer} offer
 * @param {string[]} args
 * @returns {Promise<unknown>}
 */
export async function pursue(offer, args = []) {
  if (args.length === shape(offer).args && !shape(offer).open) {
    if (args.length || !offer.instant) return choose(offer, args);
    return confirmFirst(capital(offer.action.name), `${offer.action.about} ${t('cannotUndo')}`, () => choose(offer, args));
  }
  /** @type {{ question?: Question | null } | null} */
  const reply = args.length ? await send({ ask: { action: offer.action.id, args } }) : { question: offer.first };
  if (!reply) return null;
  if (!reply.question) return choose(offer, args);
  ask(offer, args, reply.question);
  return null;
}

/**
 * @param {Offer} offer
 * @param {string[]} args
 * @param {Question} question
 */
function ask(offer, args, question) {
  const action = offer.action.id;
  /** @param {string} word */
  const answer = (word) => pursue(offer, [...args, word]);
  /** @param {Answer} answer */
  const option = ({ word, name, about, seat }) =>
    h('button.row.answer', { id: `answer-${word}`, onclick: () => answer(word) }, seat && avatar(name, seat),
      h('span.grow', h('b', capital(name)), about && h('small.faint', about)));
  // A text that is kept opens as it stands. The draft is held here, so that a redraw does not put the old text back.
  let draft = offer.kept ?? '';
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = (event) => (draft = event.target.value);
  const field = () => ({ placeholder: question.prompt, maxlength: question.text, autofocus: true, value: draft, oninput });
  const draw = () =>
    sheet(capital(offer.action.name), h('p.faint', question.text ? offer.action.about : question.prompt),
      question.text ? lineForm(`write-${action}`, field(), h('button.primary', t('send')), answer) : question.answers.map(option),
      question.optional && h('button', { onclick: () => choose(offer, args) }, t('noMore')));
  draw.action = question.text && isWriting(offer) ? action : null;
  set({ sheet: draw });
}
