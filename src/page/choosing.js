// From an offered action to a move: a sheet for each of its questions, or in a secret phase the boxes that every role has.

/** @import { Pursuit } from './state.js' */
/** @import { Answer, Offer, Question } from './types.js' */

import { DECOY, isWriting } from './aiming.js';
import { answerList, isLong } from './answers.js';
import { askInPlace, commandOf, conclude, inWords, isInPlace } from './concluding.js';
import { isHushed } from './discretion.js';
import { h } from './dom.js';
import { foreseen } from './foresight.js';
import { askBriefly, moment, play, request } from './outbox.js';
import { openPad } from './pad.js';
import { openSheet, sheet } from './sheets.js';
import { game, set, ui } from './state.js';
import { t } from './text.js';
import { keptText, openWritingSheet, sendText } from './writing.js';

/**
 * Begins an action, perhaps with its first answer.
 * @param {Offer} offer
 * @param {Answer} [answer]
 */
export function begin(offer, answer) {
  if (offer.action.id === DECOY) set({ decoy: answer?.seat });
  else pursue({ offer, answers: answer ? [answer] : [], began: moment() });
}

/** @param {string} slot */
export function takeBack(slot) {
  if (slot === DECOY) set({ decoy: null });
  else play({ do: { pass: slot }, label: t('undo'), slot });
}

/**
 * @param {Pursuit} pursuit
 * @param {Answer} answer
 */
export const goOn = (pursuit, answer) => pursue({ ...pursuit, answers: [...pursuit.answers, answer] });

/** The table's own answer is the freshest, but it is not waited for if the question was sent ahead. @param {Pursuit} pursuit */
async function nextQuestion(pursuit) {
  const [question, command] = [foreseen(pursuit.offer, pursuit.answers), { ask: commandOf(pursuit) }];
  // With no sheet between them, the next tap may come at once.
  if (question !== undefined && isInPlace()) return { question };
  if (question === undefined) return request(command, { began: pursuit.began, isPrivate: true });
  return (await askBriefly(command, pursuit.began)) ?? { question };
}

/**
 * Asks for whatever the action still needs, then chooses it.
 * @param {Pursuit} pursuit
 * @returns {Promise<void>}
 */
async function pursue(pursuit) {
  const [{ offer, answers, began }, asking] = [pursuit, ui.sheet];
  const shape = game().actions[offer.action.id];
  if (answers.length === shape.args && !shape.open) return conclude(pursuit);
  const reply = answers.length ? await nextQuestion(pursuit) : { question: offer.first };
  // While the question was on its way, the player may have moved on, or the game.
  if (!reply || ui.sheet !== asking || JSON.stringify(began) !== JSON.stringify(moment())) return;
  const { question } = reply;
  if (!question) return conclude(pursuit);
  if (question.text) return isHushed() ? askForText(pursuit, question) : openWritingSheet(pursuit, question);
  if (isInPlace()) return askInPlace({ pursuit, question });
  openSheet(() => answerSheet(pursuit, question), { isTall: isLong(question) });
}

/**
 * In secret, a move never opens the pad: its player does, as anyone would.
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
function askForText(pursuit, question) {
  const { offer, answers } = pursuit;
  if (isWriting(offer) && !answers.length) return openPad(offer.action.id);
  // A choice that can do without its text stands at once, so that the clock cannot take it from a slow writer.
  if (!offer.instant && (question.optional || keptText(pursuit))) return sendText(pursuit, question);
  if (isInPlace()) askInPlace({ pursuit, question });
  else openWritingSheet(pursuit, question);
}

/**
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
const answerSheet = (pursuit, question) =>
  sheet(inWords(pursuit), h('p.faint', question.prompt),
    answerList(question, inWords(pursuit), (answer) => goOn(pursuit, answer)),
    question.optional && h('button', { id: 'no-more', onclick: () => conclude(pursuit) }, t('noMore')));
