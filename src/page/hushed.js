// A player's moves in a secret phase. Every role gets the same boxes in the same places, and only their small print differs:
// a bar of buttons, a text, a line for the choice, and seats that can all be tapped and of which one at most is marked.

/** @import { Asked, Pursuit } from './state.js' */
/** @import { Answer, Offer, Seat } from './types.js' */

import { aimsAtSeats, armedOffer, myChoices, tableOffers, targetsOf } from './aiming.js';
import { inOrder } from './answers.js';
import { begin, goOn, takeBack } from './choosing.js';
import { choose, conclude, inWords } from './concluding.js';
import { h } from './dom.js';
import { draftText } from './drafts.js';
import { icon } from './icons.js';
import { leafIndex, needsLeaves, openLeaf } from './leaves.js';
import { privateNews, unread } from './news.js';
import { remark } from './notices.js';
import { padButton, textsDue } from './pad.js';
import { LINE_BREAK, moveHeading } from './parts.js';
import { game, mySeat, seatAt, set, ui } from './state.js';
import { capital, t } from './text.js';
import { keptText, keyOf } from './writing.js';

/** The question that a tap on a seat answers, if it answers any. */
function seatQuestion() {
  const question = ui.asking ? ui.asking.question : armedOffer()?.first;
  return question?.answers.some((answer) => answer.seat) ? question : null;
}

/** The offer that the bar marks: the one in hand, or else one that stands. */
function offerInHand() {
  const offers = tableOffers();
  const standing = offers.find(({ action }) => myChoices().some((choice) => choice.action === action.id));
  return ui.asking?.pursuit.offer ?? offers.find(({ action }) => action.id === ui.action) ?? armedOffer() ?? standing ?? offers[0];
}

function markedSeat() {
  const choice = myChoices().find(({ action }) => action === offerInHand().action.id);
  const targets = ui.asking ? ui.asking.pursuit.answers.flatMap((answer) => answer.seat ?? []) : choice ? targetsOf(choice) : [];
  return targets.at(-1) ?? (seatQuestion() ? null : ui.decoy);
}

/** What makes a seat's tile a button. With no seat to choose, a tap only marks it. @param {Seat} seat */
export function hushedTile({ number, name }) {
  const [question, armed, { asking }] = [seatQuestion(), armedOffer(), ui];
  const answer = question?.answers.find(({ seat }) => seat === number);
  const onclick = () => {
    ui.remark = '';
    if (!question) set({ decoy: number });
    else if (!answer) remark(t('cannotPick', name));
    else if (asking) goOn(asking.pursuit, answer);
    else if (armed) begin(armed, answer);
  };
  return { 'data-means': asking ? inWords(asking.pursuit) : armed?.action.id, 'aria-pressed': number === markedSeat(), onclick };
}

/** The answers to the question in hand that are not seats. */
const otherAnswers = () => inOrder(ui.asking?.question.answers.filter((answer) => !answer.seat) ?? []);

/**
 * @param {Pursuit} pursuit
 * @param {Answer} answer
 */
const answerButton = (pursuit, answer) =>
  h('button', { id: `answer-${answer.word}`, 'data-means': inWords(pursuit), onclick: () => goOn(pursuit, answer) }, h('span.brief', capital(answer.name)));

/** The actions, or the answers to a question that is not about seats, or their index. */
function bar() {
  const offerButton = (/** @type {Offer} */ offer) => {
    const { id, name } = offer.action;
    const onclick = () => {
      set({ action: id, asking: null, remark: '' });
      if (!aimsAtSeats(offer)) begin(offer);
    };
    return h('button', { id: `action-${id}`, 'aria-pressed': id === offerInHand().action.id, onclick }, capital(name), offer.uses !== null && ` (${t('usesLeft', offer.uses)})`);
  };
  if (!ui.asking) return tableOffers().map(offerButton);
  const [{ pursuit, question, isWhole }, answers] = [ui.asking, otherAnswers()];
  if (isWhole) return h('button', { id: 'confirm', 'data-means': inWords(pursuit), onclick: () => choose(pursuit) }, t('confirm'));
  const buttons = needsLeaves(answers) ? leafIndex(answers) : answers.map((answer) => answerButton(pursuit, answer));
  if (question.optional) buttons.push(h('button', { id: 'no-more', onclick: () => conclude(pursuit) }, t('noMore')));
  return buttons.length ? buttons : tableOffers().map(offerButton);
}

/** @param {Asked} text */
function writingHint({ pursuit, question }) {
  const [isUnsaved, saved] = [draftText(keyOf(pursuit))?.trim(), keptText(pursuit)?.trim()];
  return h('p', h('b', t(isUnsaved ? 'textUnsaved' : saved ? 'textSaved' : 'textWanted', question.prompt)));
}

/** Private news goes here too, since a card of its own would show who has any. */
function smallPrint() {
  const answers = otherAnswers();
  if (ui.asking && !ui.asking.question.text) {
    const { pursuit, question, isWhole } = ui.asking;
    if (needsLeaves(answers)) return openLeaf(answers, (answer) => answerButton(pursuit, answer));
    return [h('p', h('b', question.prompt), ' ', !isWhole && pursuit.offer.action.about), answers.map(({ name, about }) => about && h('p', `${capital(name)}: ${about}`))];
  }
  const [{ action }, chat] = [offerInHand(), unread().filter((line) => line.secret && line.kind === 'chat')];
  const due = textsDue();
  return [
    due.map(writingHint),
    !ui.revealed && privateNews().map((line) => h('p', h('b', line.text.replaceAll(LINE_BREAK, ' ')))),
    h('p', chat.length > 0 && h('b', t('newInChat', chat.length), ' '), !mySeat().alive && `${t('youAreDead')} `,
      action.about || mySeat().role?.about || game().view.phase.about, ' ', !seatQuestion() && t('tapAnyway')),
    // Everyone is asked to write, so that those who must are not alone in it.
    !due.length && myChoices().length > 0 && h('p', t('writeAnyway')),
  ];
}

/** Whom a player's partners have picked. On their tiles, it would show a neighbour who they are. */
function partnersPicks() {
  const { seats, me } = game().view;
  const picks = seats.filter((seat) => seat.number !== me).flatMap((seat) => seat.choices.filter((choice) => choice.secret).flatMap(targetsOf));
  const named = [...new Set(picks)].map((number) => {
    const count = picks.filter((pick) => pick === number).length;
    return `${seatAt(number)?.name}${count > 1 ? ` ×${count}` : ''}`;
  });
  return named.length > 0 && h('small.notes.faint', t('partnersPick', named.join(', ')));
}

function choiceLine() {
  const [choices, inHand, question] = [myChoices(), offerInHand(), seatQuestion()];
  const words = (/** @type {string} */ text) => h('b.grow', h('span.brief', ui.remark || text), partnersPicks());
  if (ui.asking) {
    const cancel = h('button.quiet', { id: 'start-over', onclick: () => set({ asking: null, remark: '' }) }, t('cancel'));
    const { pursuit, question: { prompt, text } } = ui.asking;
    const next = question ? t('tapTarget') : text ? t('tapPencil') : needsLeaves(otherAnswers()) ? prompt : t('tapAbove');
    return h('div.row.chosen.open', words(`${inWords(pursuit)}… ${next}`), cancel);
  }
  if (!choices.length) return h('div.row.chosen.open', words(question ? (game().actions[inHand.action.id]?.args > 1 && question.prompt) || t('tapTarget') : t('tapAbove')));
  const { slot } = choices.find((choice) => choice.slot === inHand.slot) ?? choices[0];
  const isUnderWay = choices.some((choice) => choice.isUnderWay);
  const undo = () => (tableOffers().some((offer) => offer.slot === slot && !offer.required) ? takeBack(slot) : remark(t('mustKeep')));
  return h('div.row.chosen', { class: isUnderWay && 'under-way' }, icon('check'), words(choices.map(({ text }) => capital(text)).join(' · ')),
    isUnderWay && h('small.sending', t('sending')), h('button.quiet', { id: 'take-back', 'data-means': slot, onclick: undo }, t('undo')));
}

/** A new question has new boxes, which are not scrolled. */
const place = () => (ui.asking ? `${ui.asking.pursuit.answers.length}` : 'none');

export const hushedMoves = () =>
  h('section.hushed', { id: 'moves' }, moveHeading(),
    h('div.line', h('div.strip.grow', { id: `strip-${place()}`, role: 'group' }, bar()), padButton()),
    h('div.small-print.faint', { id: `print-${place()}-${ui.leaf}`, tabindex: 0 }, smallPrint()), h('div', { id: 'choice', role: 'status' }, choiceLine()));
