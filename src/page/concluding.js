// From an action with all its answers to a move, with a warning first where one is due.

/** @import { Asked, Pursuit } from './state.js' */
/** @import { Draft } from './storage.js' */

import { tableOffers } from './aiming.js';
import { isHushed } from './discretion.js';
import { noteReading } from './news.js';
import { play } from './outbox.js';
import { confirmFirst } from './sheets.js';
import { game, set, ui } from './state.js';
import { keepMemory, memory } from './storage.js';
import { capital, t } from './text.js';

/** Whether questions are put on the table's tab, where a sheet would show that this role has them. */
export const isInPlace = () => isHushed() && tableOffers().length > 0;

/** @param {Asked} asking */
export const askInPlace = (asking) => set({ asking, tab: 'table', leaf: 0, remark: '' });

/** @param {Pursuit} pursuit */
export const inWords = ({ offer, answers }) => [capital(offer.action.name), answers.map((answer) => answer.name).join(', ')].filter(Boolean).join(' → ');

/** @param {Pursuit} pursuit */
export const commandOf = ({ offer, answers }) => ({ action: offer.action.id, args: answers.map((answer) => answer.word) });

/** A saved text is no part of a choice that stops short of it, though it is kept for the next. @param {Pursuit} pursuit */
function followText({ offer, answers, began }) {
  const written = memory.written[began.seat];
  if (written?.action !== offer.action.id) return;
  written.stands = written.answers.every(({ word }, at) => word === answers[at]?.word);
  keepMemory();
}

/**
 * @param {Pursuit} pursuit
 * @param {[string, Draft]} [draft]
 */
export function choose(pursuit, draft) {
  const { offer: { action, slot, instant, channel }, answers, began } = pursuit;
  const [label, targets] = [draft?.[1].label ?? inWords(pursuit), answers.flatMap((answer) => answer.seat ?? [])];
  const standing = instant ? {} : { slot, choice: { action: action.id, slot, target: targets[0] ?? null, targets, text: label } };
  noteReading(true);
  followText(pursuit);
  // What is over at once leaves a seat marked, as any other choice does.
  if (instant) ui.decoy = targets.at(-1) ?? ui.decoy;
  play({ do: { choose: commandOf(pursuit) }, label, channel, draft, ...standing }, began);
  // In the open, the next tap on a seat means what the phase is for, and not this again.
  set({ sheet: null, asking: null, remark: '', action: game().secret && !instant ? ui.action : null });
}

/** Chooses it, after asking if it cannot be taken back or looks like a slip. @param {Pursuit} pursuit */
export function conclude(pursuit) {
  const [{ instant, talk, action }, odd] = [pursuit.offer, pursuit.answers.find((answer) => answer.unlikely)];
  const warning = odd ? t('unlikely', odd.name) : instant && `${action.about} ${t(talk ? 'saidAloud' : 'cannotUndo')}`;
  if (!warning) choose(pursuit);
  else if (isInPlace()) askInPlace({ pursuit, question: { prompt: warning, optional: false, text: null, answers: [] }, isWhole: true });
  else confirmFirst(inWords(pursuit), warning, () => choose(pursuit));
}
