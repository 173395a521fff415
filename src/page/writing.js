// The text that an action ends with: what it holds so far, how it is sent, and the sheet that asks for it in the open.

/** @import { Pursuit } from './state.js' */
/** @import { Draft } from './storage.js' */
/** @import { Question } from './types.js' */

import { myChoices } from './aiming.js';
import { choose, commandOf, conclude, inWords } from './concluding.js';
import { h } from './dom.js';
import { draftForm, draftKey, draftText, dropDraft } from './drafts.js';
import { moment, movesUnderWay } from './outbox.js';
import { LINE_BREAK } from './parts.js';
import { openSheet, sheet } from './sheets.js';
import { game, seatShown } from './state.js';
import { keepMemory, memory } from './storage.js';
import { t } from './text.js';

/** A whisper's draft is for one player. The text of a choice that can be changed goes with it to its next target. @param {Pursuit} pursuit */
export const keyOf = (pursuit) => draftKey(commandOf(pursuit.offer.instant ? pursuit : { ...pursuit, answers: [] }), pursuit.offer.channel);

/** The seat's latest choice of this phase that ends with a text. */
function written() {
  const last = memory.written[seatShown()];
  return last?.phase === game().phase ? last : undefined;
}

/** That choice while it stands, so that its text can be added or changed. */
export function standingText() {
  const last = written();
  const offer = game().view.offers.find(({ action }) => action.id === last?.action);
  if (!last?.stands || !offer || !myChoices().some(({ action }) => action === last.action)) return null;
  return { pursuit: { offer, answers: last.answers, began: moment() }, question: last.question };
}

/** The text to edit, or undefined if each one is said once and for all. @param {Pursuit} pursuit */
export function keptText(pursuit) {
  const [{ action, instant, kept }, last] = [pursuit.offer, written()];
  if (!instant) return last?.action === action.id ? last.text : '';
  // A text that is still on its way is newer than the table's.
  const onItsWay = movesUnderWay().findLast((move) => move.draft?.[0] === keyOf(pursuit))?.draft?.[1].text;
  return kept === undefined ? undefined : onItsWay ?? kept.replaceAll(LINE_BREAK, '\n');
}

/** A box that was emptied and not saved would hide the text that still stands. @param {Pursuit} pursuit */
export const dropEmptyDraft = (pursuit) => draftText(keyOf(pursuit))?.trim() === '' && dropDraft(keyOf(pursuit));

/**
 * Chooses the action with this text. Without a draft, it is the one that was saved, if any.
 * @param {Pursuit} pursuit
 * @param {Question} question
 * @param {Draft} [draft]
 */
export function sendText(pursuit, question, draft) {
  const [{ offer, answers }, key, text] = [pursuit, keyOf(pursuit), draft?.text ?? keptText(pursuit) ?? ''];
  const word = text.trim().replaceAll('\n', LINE_BREAK);
  if (!offer.instant) memory.written[seatShown()] = { phase: game().phase, action: offer.action.id, answers, question, text, stands: true };
  if (draft) delete memory.drafts[key];
  keepMemory();
  const last = word || !question.optional ? [{ word, name: word, about: '', seat: null }] : [];
  // If the table does not take it, a text that was saved earlier comes back as a draft too.
  const carried = { seat: seatShown(), isSecret: true, isEdit: !offer.instant, ...draft, text, label: inWords(pursuit) };
  choose({ offer, answers: [...answers, ...last], began: moment() }, draft || word ? [key, carried] : undefined);
}

/**
 * It stays open from phase to phase, and sends its text only while the same action goes to the same place.
 * @param {Pursuit} begun
 * @param {Question} question
 */
function writingSheet(begun, question) {
  const { action, channel } = begun.offer;
  const offer = game().view.offers.find((offer) => offer.action.id === action.id && offer.channel === channel);
  const pursuit = { ...begun, offer: offer ?? begun.offer, began: moment() };
  const [key, label, kept] = [keyOf(pursuit), inWords(pursuit), keptText(pursuit)];
  const submit = offer ? (/** @type {Draft} */ draft) => sendText(pursuit, question, draft) : null;
  const field = { placeholder: question.prompt, maxlength: question.text, rows: 6, autofocus: true, required: !kept };
  const isErased = kept && draftText(key)?.trim() === '';
  const button = h('button.primary', { id: 'write-send', 'data-means': '', disabled: !offer }, t(kept === undefined ? 'send' : isErased ? 'erase' : 'save'));
  return sheet(label, h('p', { class: offer ? 'faint' : 'problem' }, offer ? action.about : t('draftKept')),
    draftForm({ id: 'write', key, label, kept, field, button, submit }),
    offer && question.optional && h('button', { id: 'no-more', onclick: () => conclude(pursuit) }, t('noMore')));
}

/**
 * @param {Pursuit} pursuit
 * @param {Question} question
 */
export function openWritingSheet(pursuit, question) {
  dropEmptyDraft(pursuit);
  openSheet(() => writingSheet(pursuit, question), { stays: true });
}
