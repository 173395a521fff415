// The one place to write in a secret phase. Every role opens it with the same button and gets the same box, with a page for
// their notes and one for each text that they can send.

/** @import { Asked } from './state.js' */

import { isWriting, writingOffers } from './aiming.js';
import { inWords } from './concluding.js';
import { h } from './dom.js';
import { draftBox, draftText } from './drafts.js';
import { icon } from './icons.js';
import { notesKey } from './notes.js';
import { moment } from './outbox.js';
import { catchBack } from './sheets.js';
import { set, ui } from './state.js';
import { memory } from './storage.js';
import { capital, t } from './text.js';
import { dropEmptyDraft, keptText, keyOf, sendText, standingText } from './writing.js';

/** @typedef {{ id: string, name: string, key: string, asked?: Asked }} Page */

const NOTES = ':notes';

/** The text that the player's move is waiting for, or could have. */
const textInHand = () => (ui.asking?.question.text ? ui.asking : standingText());

/** That text comes first. @returns {Page[]} */
function pages() {
  const inHand = textInHand();
  const others = writingOffers().filter((offer) => offer.action.id !== inHand?.pursuit.offer.action.id)
    .flatMap((offer) => (offer.first?.text ? { pursuit: { offer, answers: [], began: moment() }, question: offer.first } : []));
  const page = (/** @type {Asked} */ asked) => {
    const { id, name } = asked.pursuit.offer.action;
    return { id, name: capital(name), key: keyOf(asked.pursuit), asked };
  };
  return [...[...(inHand ? [inHand] : []), ...others].map(page), { id: NOTES, name: t('notes'), key: notesKey() }];
}

/** The texts that need the player's eye: the one in hand, and any that was left unsaved. */
export const textsDue = () => pages().flatMap(({ key, asked }, at) => (asked && ((at === 0 && textInHand()) || draftText(key)?.trim()) ? asked : []));

/** With no text due it opens at the notes, since what is jotted on another page may be read out. */
export function openPad(id = textsDue()[0]?.pursuit.offer.action.id ?? NOTES) {
  const all = pages();
  const page = all.find((page) => page.id === id) ?? all[all.length - 1];
  if (page.asked) dropEmptyDraft(page.asked.pursuit);
  catchBack();
  set({ pad: page.id });
  document.querySelector('#pad [aria-pressed=true]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  document.getElementById('pad-text')?.focus();
}

export const padButton = () => h('button.round', { id: 'open-pad', 'aria-label': t('write'), onclick: () => openPad() }, icon('pencil'));

export const notesButton = () => h('button', { id: 'open-notes', onclick: () => openPad(NOTES) }, t('notes'));

/** @param {Page} page */
function save({ key, asked }) {
  const [draft, { asking, action }] = [memory.drafts[key], ui];
  if (!asked || !draft) return;
  const { pursuit, question } = asked;
  const canErase = keptText(pursuit) && (question.optional || pursuit.offer.instant);
  if (draft.text.trim() || canErase) sendText(pursuit, question, draft);
  // A will leaves a move that is half made as it was.
  if (asked !== asking && isWriting(pursuit.offer)) Object.assign(ui, { asking, action });
}

addEventListener('popstate', () => set({ pad: null }));

export function padPanel() {
  const all = pages();
  const page = all.find(({ id }) => id === ui.pad) ?? all[all.length - 1];
  const { key, asked } = page;
  const kept = asked ? keptText(asked.pursuit) : '';
  const tab = (/** @type {Page} */ { id, name }) => {
    const onclick = () => {
      // What can be edited later is saved on the way.
      if (kept !== undefined && draftText(key)?.trim()) save(page);
      openPad(id);
    };
    return h('button', { id: `page-${id.replace(':', '')}`, 'aria-pressed': id === page.id, onclick }, name);
  };
  const finish = () => {
    save(page);
    set({ pad: null });
  };
  const field = { id: 'pad-text', placeholder: asked?.question.prompt ?? t('notesHint'), maxlength: asked?.question.text };
  // The buttons are above the box, where no keyboard covers them.
  return h('section.hushed', { id: 'pad' },
    h('div.line', h('div.strip.grow', { role: 'group' }, all.map(tab)),
      h('button.round', { id: 'close-pad', 'aria-label': t('close'), onclick: () => set({ pad: null }) }, icon('cross'))),
    h('div.row.chosen.open', h('small.grow.faint.brief', asked ? [asked.pursuit.answers.length > 0 && `${inWords(asked.pursuit)}. `, asked.pursuit.offer.action.about] : t('notesAbout')),
      h('button.primary', { id: 'pad-save', 'data-means': key, onclick: finish }, t(kept === undefined ? 'send' : 'save'))),
    draftBox('textarea', { key, label: asked ? inWords(asked.pursuit) : page.name, kept, field }));
}
