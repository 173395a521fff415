// From an offered action to a move: a sheet for each of its questions.

/** @import { Pursuit } from './state.js' */
/** @import { Draft } from './storage.js' */
/** @import { Answer, Offer, Question } from './types.js' */

import { DECOY, isWriting } from './aiming.js';
import { answerList, isLong } from './answers.js';
import { isHushed } from './discretion.js';
import { h } from './dom.js';
import { draftForm, draftKey, draftText, dropDraft } from './drafts.js';
import { foreseen } from './foresight.js';
import { noteReading } from './news.js';
import { askBriefly, moment, movesUnderWay, play, request } from './outbox.js';
import { LINE_BREAK } from './parts.js';
import { confirmFirst, openSheet, sheet } from './sheets.js';
import { game, set, ui } from './state.js';
import { capital, t } from './text.js';

/** @param {Pursuit} pursuit */
export const inWords = ({ offer, answers }) => [capital(offer.action.name), answers.map((answer) => answer.name).join(', ')].filter(Boolean).join(' → ');

/** @param {Pursuit} pursuit */
const commandOf = ({ offer, answers }) => ({ action: offer.action.id, args: answers.map((answer) => answer.word) });

/** The key of the text that it is to end with. @param {Pursuit} pursuit */
const keyOf = (pursuit) => draftKey(commandOf(pursuit), pursuit.offer.channel);

/**
 * @param {Pursuit} pursuit
 * @param {[string, Draft]} [draft]
 */
function choose(pursuit, draft) {
  const { offer: { action, slot, instant, channel }, answers, began } = pursuit;
  const [label, targets] = [draft?.[1].label ?? inWords(pursuit), answers.flatMap((answer) => answer.seat ?? [])];
  const standing = instant ? {} : { slot, choice: { action: action.id, slot, target: targets[0] ?? null, targets, text: label } };
  noteReading(true);
  play({ do: { choose: commandOf(pursuit) }, label, channel, draft, ...standing }, began);
  // In the open, the next tap on a seat means what the phase is for, and not this again.
  set({ sheet: null, asking: null, action: game().secret && !instant ? ui.action : null });
}

/** Chooses it, after asking if it cannot be taken back or looks like a slip. @param {Pursuit} pursuit */
export function conclude(pursuit) {
  const [{ instant, talk, action }, odd] = [pursuit.offer, pursuit.answers.find((answer) => answer.unlikely)];
  if (odd) confirmFirst(inWords(pursuit), t('unlikely', odd.name), () => choose(pursuit));
  else if (instant) confirmFirst(inWords(pursuit), `${action.about} ${t(talk ? 'saidAloud' : 'cannotUndo')}`, () => choose(pursuit));
  else choose(pursuit);
}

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

/** Whether its questions are put on the table's tab, where a sheet would show that this role has them. @param {Pursuit} pursuit */
const isInPlace = ({ offer }) => isHushed() && !isWriting(offer);

/**
 * @param {Pursuit} pursuit
 * @param {Answer} answer
 */
export const goOn = (pursuit, answer) => pursue({ ...pursuit, answers: [...pursuit.answers, answer] });

/** The table's own answer is the freshest, but it is not waited for if the question was sent ahead. @param {Pursuit} pursuit */
async function nextQuestion(pursuit) {
  const [question, command] = [foreseen(pursuit.offer, pursuit.answers), { ask: commandOf(pursuit) }];
  // With no sheet between them, the next tap may come at once.
  if (question !== undefined && isInPlace(pursuit)) return { question };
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
  const isHandy = !isLong(question) || question.answers.every((answer) => answer.seat);
  if (!question.text && isHandy && isInPlace(pursuit)) return set({ asking: { pursuit, question } });
  ui.asking = null;
  if (!question.text) return openSheet(() => answerSheet(pursuit, question), { isTall: isLong(question) });
  // A box that was emptied and not saved would hide the text that still stands.
  if (!draftText(keyOf(pursuit))?.trim()) dropDraft(keyOf(pursuit));
  openSheet(() => writingSheet(pursuit, question), { stays: true });
}

/**
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
const answerSheet = (pursuit, question) =>
  sheet(inWords(pursuit), h('p.faint', question.prompt),
    answerList(question, inWords(pursuit), (answer) => goOn(pursuit, answer)),
    question.optional && h('button', { id: 'no-more', onclick: () => conclude(pursuit) }, t('noMore')));

/**
 * It stays open from phase to phase, and sends its text only while the same action goes to the same place.
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
function writingSheet(pursuit, question) {
  const { offer: { action, channel }, answers } = pursuit;
  const offer = game().view.offers.find((offer) => offer.action.id === action.id && offer.channel === channel);
  const [key, { kept: taken }] = [keyOf(pursuit), offer ?? pursuit.offer];
  // A text that is still on its way is newer than the table's.
  const onItsWay = movesUnderWay().filter((move) => move.draft?.[0] === key).pop()?.draft?.[1].text;
  const kept = taken === undefined ? undefined : onItsWay ?? taken.replaceAll(LINE_BREAK, '\n');
  const submit = offer && ((/** @type {Draft} */ draft) => {
    const word = draft.text.trim().replaceAll('\n', LINE_BREAK);
    dropDraft(key);
    choose({ offer, answers: [...answers, { word, name: word, about: '', seat: null }], began: moment() }, [key, draft]);
  });
  const field = { placeholder: question.prompt, maxlength: question.text, rows: 6, autofocus: true, required: !kept };
  const isErased = kept && draftText(key)?.trim() === '';
  const button = h('button.primary', { id: 'write-send', 'data-means': '', disabled: !offer }, t(kept === undefined ? 'send' : isErased ? 'erase' : 'save'));
  return sheet(inWords(pursuit), h('p', { class: offer ? 'faint' : 'problem' }, offer ? action.about : t('draftKept')),
    draftForm({ id: 'write', key, label: inWords(pursuit), kept, field, button, submit: submit ?? null }),
    offer && question.optional && h('button', { id: 'no-more', onclick: () => conclude({ ...pursuit, began: moment() }) }, t('noMore')));
}
