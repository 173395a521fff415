// The story so far, with the chat among it, and the box to write in.

/** @import { Channel } from './state.js' */
/** @import { Draft } from './storage.js' */
/** @import { Offer } from './types.js' */

import { writingOffers } from './aiming.js';
import { begin } from './choosing.js';
import { isHushed, isInTheOpen } from './discretion.js';
import { h } from './dom.js';
import { icon } from './icons.js';
import { draftForm, draftKey, draftText, dropDraft, ownDrafts } from './drafts.js';
import { addNote, noteLines, notesKey } from './notes.js';
import { movesUnderWay, play } from './outbox.js';
import { notesButton } from './pad.js';
import { storyLine } from './parts.js';
import { confirmFirst } from './sheets.js';
import { game, mySeat, set, state, ui } from './state.js';
import { memory } from './storage.js';
import { capital, t } from './text.js';

/** How many lines are drawn until the player asks for the rest. */
const RECENT = 400;

const chatOffer = () => game().view.offers.find((offer) => offer.action.id === game().talk);

/** Whoever has no secret chat can type all the same. */
const notesChannel = () => ({ key: draftKey(':note'), label: t('notesChannel') });

/**
 * Where a line would go now.
 * @returns {Channel | null}
 */
function openChannel() {
  const [offer, { view, secret, channels, overheard }] = [chatOffer(), game()];
  if (!offer) return isHushed() && game().talk ? notesChannel() : null;
  // Where the pack names no channel, talk in a secret phase is not taken for the table's. Last words are the table's.
  const place = offer.channel ?? [secret && view.phase.id, mySeat().alive];
  const usual = secret ? view.phase.name : t('everyone');
  const label = [channels[0] ?? t('chatWith', usual), overheard].flatMap((part) => (part ? [capital(part)] : [])).join('. ');
  return { key: draftKey(offer.action.id, place), label, word: offer.channel };
}

/** The box stays with the channel that it was being used for, even if that has closed, until the player moves it. */
function boxChannel() {
  const open = openChannel();
  // In the open, a secret line stays in the box only while it is being typed.
  const isHidden = ui.channel && isInTheOpen() && memory.drafts[ui.channel.key]?.isSecret;
  const isInUse = ui.channel && ((draftText(ui.channel.key) && !isHidden) || document.activeElement?.id === 'talk-text');
  ui.channel = isInUse && ui.channel?.key !== open?.key ? ui.channel : open;
  return ui.channel;
}

export function storyPanel() {
  // In the open, the only secrets that are drawn are in the talk of this phase.
  const [isDiscreet, opened] = [isInTheOpen(), state.story.findLastIndex((line) => line.kind === 'phase')];
  const story = state.story.filter(({ secret, kind }, at) => !secret || !isDiscreet || (kind === 'chat' && at > opened));
  const hidden = ui.showsAll ? 0 : Math.max(0, story.length - RECENT);
  const inBox = game().view.me ? boxChannel()?.key : null;
  // A will says as much as a card does.
  const wordsOf = (/** @type {Draft} */ { text, isEdit }) => (isEdit && isDiscreet ? t('textHidden') : text);
  const sending = movesUnderWay().flatMap(({ draft }) => (draft ? h('li.chat.unsent', h('span', h('small.faint', t('sending')), wordsOf(draft[1]))) : []));
  const unsent = ownDrafts().filter(([key, draft]) => key !== inBox && key !== notesKey() && draft.seat && !(draft.isSecret && isDiscreet)).map(([key, draft]) =>
    h('li.chat.unsent', h('span', h('small.faint', t('unsent', draft.label)), wordsOf(draft)),
      h('button.round', { 'aria-label': `${t('discard')}: ${draft.label}`, onclick: () => confirmFirst(t('discard'), wordsOf(draft), () => dropDraft(key)) }, icon('cross'))));
  return [
    hidden > 0 && h('button.quiet', { id: 'earlier', onclick: () => set({ showsAll: true }) }, t('earlier', hidden)),
    story.length ? h('ul.story.whole', { id: 'story' }, story.slice(hidden).map(storyLine)) : h('p.faint.hint', t('noStory')),
    isHushed() && h('ul.story.whole', { id: 'note-lines' }, noteLines()),
    h('ul.story.whole', { id: 'unsent' }, sending, unsent),
  ];
}

export function composer() {
  const { view, talk } = game();
  if (!view.me) return null;
  const button = (/** @type {Offer} */ offer) => h('button', { id: `action-${offer.action.id}`, class: !isHushed() && 'chip', onclick: () => begin(offer) }, capital(offer.action.name));
  const others = writingOffers();
  // In secret they share one box, so that their number does not show.
  const writings = isHushed() ? h('div.strip', { id: 'writings', role: 'group' }, others.map(button), notesButton())
    : others.length > 0 && h('div.chips', { id: 'writings' }, others.map(button));
  return [writings, talk && chatBox(talk)];
}

/** @param {string} action */
function chatBox(action) {
  const [open, channel, question] = [openChannel(), boxChannel(), chatOffer()?.first];
  const [isClosed, key, label] = [channel !== null && channel.key !== open?.key, channel?.key ?? '', channel?.label ?? t('cannotTalk')];
  const submit = (/** @type {Draft} */ draft) => {
    dropDraft(key);
    if (key === notesChannel().key) return addNote(draft.text);
    play({ do: { choose: { action, args: [draft.text] } }, label, channel: channel?.word, draft: [key, draft] });
  };
  const field = { placeholder: isClosed ? label : question?.prompt ?? (open ? t('notesHint') : ''), maxlength: question?.text, disabled: !channel, enterkeyhint: 'send', 'aria-label': label };
  const button = h('button.primary.round', { id: 'talk-send', 'aria-label': t('send'), 'data-means': key, disabled: !open || isClosed }, icon('send'));
  return [
    h('div.row.channel', { id: 'channel', role: 'status', class: isClosed ? 'problem' : !open ? 'faint' : isHushed() ? 'secret hushed' : game().channels.length > 0 && 'secret' },
      h('b.grow', isClosed ? t('chatClosed', label) : label),
      isClosed && open && h('button.chip', { id: 'move-chat', onclick: () => set({ channel: open }) }, `→ ${open.label}`)),
    draftForm({ id: 'talk', key, label, field, button, submit: open && !isClosed ? submit : null }),
  ];
}
