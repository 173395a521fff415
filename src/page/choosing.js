// From an offered action to a move: a sheet for each of its questions.

/** @import { Moment } from './outbox.js' */
/** @import { Draft } from './storage.js' */
/** @import { Answer, Offer, Question } from './types.js' */

import { DECOY } from './aiming.js';
import { h } from './dom.js';
import { draftForm, draftKey, dropDraft } from './drafts.js';
import { noteReading } from './news.js';
import { moment, movesUnderWay, play, request } from './outbox.js';
import { avatar, facts } from './parts.js';
import { confirmFirst, isFound, openSheet, searchBox, sheet } from './sheets.js';
import { game, seatAt, set, ui } from './state.js';
import { capital, t } from './text.js';

/** A question with more answers than this gets a search box, and its answers lose their descriptions. */
const MANY = 16;

/**
 * An action with the answers given so far.
 * @typedef {{ offer: Offer, answers: Answer[], began: Moment }} Pursuit
 */

/** @param {Pursuit} pursuit */
const inWords = ({ offer, answers }) => [capital(offer.action.name), answers.map((answer) => answer.name).join(', ')].filter(Boolean).join(' → ');

/** @param {Pursuit} pursuit */
const commandOf = ({ offer, answers }) => ({ action: offer.action.id, args: answers.map((answer) => answer.word) });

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
  set({ sheet: null, action: instant ? null : ui.action });
}

/**
 * Begins an action, perhaps with its first answer.
 * @param {Offer} offer
 * @param {Answer} [answer]
 */
export function begin(offer, answer) {
  if (offer.action.id === DECOY) return set({ decoy: answer?.seat });
  const pursuit = { offer, answers: answer ? [answer] : [], began: moment() };
  if (!isWhole(pursuit) || !offer.instant) return pursue(pursuit);
  confirmFirst(inWords(pursuit), `${offer.action.about} ${t('cannotUndo')}`, () => choose(pursuit));
}

/** @param {string} slot */
export function takeBack(slot) {
  if (slot === DECOY) set({ decoy: null });
  else play({ do: { pass: slot }, label: t('undo'), slot });
}

/** @param {Pursuit} pursuit */
function isWhole({ offer, answers }) {
  const shape = game().actions[offer.action.id];
  return answers.length === shape.args && !shape.open;
}

/** Asks for whatever the action still needs, then chooses it. @param {Pursuit} pursuit */
async function pursue(pursuit) {
  if (isWhole(pursuit)) return choose(pursuit);
  const [{ offer, answers, began }, asking] = [pursuit, ui.sheet];
  const reply = answers.length ? await request({ ask: commandOf(pursuit) }, { began }) : { question: offer.first };
  // While the question was on its way, the player may have moved on, or the game.
  if (!reply || ui.sheet !== asking || JSON.stringify(began) !== JSON.stringify(moment())) return;
  const { question } = reply;
  if (!question) return choose(pursuit);
  if (question.text) openSheet(() => writingSheet(pursuit, question), { stays: true });
  else openSheet(() => answerSheet(pursuit, question), { isTall: question.answers.length > MANY });
}

/**
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
function answerSheet(pursuit, question) {
  const isLong = question.answers.length > MANY;
  const button = (/** @type {Answer} */ answer) => {
    const { word, name, about, seat } = answer;
    const attributes = { id: `answer-${word}`, 'data-means': inWords(pursuit), onclick: () => pursue({ ...pursuit, answers: [...pursuit.answers, answer] }) };
    if (isLong) return h('button.chip', attributes, capital(name));
    return h('button.row.answer', attributes, seat && avatar(name, seat),
      h('span.grow', h('b', capital(name)), about && h('small.faint', about), facts(seatAt(seat)?.facts.filter((fact) => fact.bar) ?? [])));
  };
  return sheet(inWords(pursuit), h('p.faint', question.prompt), isLong && searchBox(),
    h('div', { class: isLong ? 'chips' : 'stack' }, question.answers.filter(isFound).map(button)),
    question.optional && h('button', { id: 'no-more', onclick: () => choose(pursuit) }, t('noMore')));
}

/**
 * It stays open from phase to phase, and sends its text only while the same action goes to the same place.
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
function writingSheet(pursuit, question) {
  const { offer: { action, channel }, answers } = pursuit;
  const offer = game().view.offers.find((offer) => offer.action.id === action.id && offer.channel === channel);
  const [key, { kept: taken }] = [draftKey(commandOf(pursuit), channel), offer ?? pursuit.offer];
  // A text that is still on its way is newer than the table's.
  const onItsWay = movesUnderWay().filter((move) => move.draft?.[0] === key).pop()?.draft?.[1].text;
  const kept = taken === undefined ? undefined : onItsWay ?? taken;
  const submit = offer && ((/** @type {Draft} */ draft) => {
    dropDraft(key);
    choose({ offer, answers: [...answers, { word: draft.text, name: draft.text, about: '', seat: null }], began: moment() }, [key, draft]);
  });
  const field = { placeholder: question.prompt, maxlength: question.text, rows: 6, autofocus: true, required: true };
  const button = h('button.primary', { id: 'write-send', disabled: !offer }, t(kept === undefined ? 'send' : 'save'));
  return sheet(inWords(pursuit), h('p', { class: offer ? 'faint' : 'problem' }, offer ? action.about : t('draftKept')),
    draftForm({ id: 'write', key, label: inWords(pursuit), kept, field, button, submit: submit ?? null }),
    offer && question.optional && h('button', { id: 'no-more', onclick: () => choose({ ...pursuit, began: moment() }) }, t('noMore')));
}
