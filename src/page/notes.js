// A player's own notes. Every role has them in every game, so typing says nothing of a role. They never leave the browser.

import { h } from './dom.js';
import { draftBox, draftKey, draftText } from './drafts.js';
import { icon } from './icons.js';
import { section } from './parts.js';
import { seatShown, ui } from './state.js';
import { keepMemory, memory } from './storage.js';
import { t } from './text.js';

/** They are a draft that is never sent. */
export const notesKey = () => draftKey(':notes');

const notes = () => draftText(notesKey())?.trim() ?? '';

/** @param {string} line */
export function addNote(line) {
  memory.drafts[notesKey()] = { text: `${notes()}\n${line}`.trim(), label: t('notes'), seat: seatShown(), isSecret: true };
  keepMemory();
  ui.redraw();
}

/** They are drawn as a secret chat is. */
export const noteLines = () =>
  notes().split('\n').filter(Boolean).map((line) => h('li.chat.secret', icon('lock'), h('span', `(${t('notes')}) ${line}`)));

export const notesSection = () =>
  section('own-notes', t('notes'), draftBox('textarea', { key: notesKey(), label: t('notes'), field: { id: 'notes-text', rows: 4, placeholder: t('notesAbout') } }));
