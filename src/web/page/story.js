// The story so far, with the chat among it, and the box to write in.

import { h } from './dom.js';
import { send, state } from './link.js';
import { icon, lineForm } from './parts.js';
import { isWriting, pursue } from './table.js';
import { capital, t } from './text.js';

/** Lines shown while the game goes on. At the end, all are. */
const RECENT = 400;
/** Public events shown at the table, and as many private ones. */
const NEWS = 4;

export function storyLine({ kind, text, secret, heard_by: heardBy }) {
  if (kind === 'phase') return h('li.phase', h('h2', text));
  return h('li', { class: [kind, secret && 'secret'] }, secret && [icon('lock'), h('span.unseen', `${t('secret')}: `)],
    h('span', text, heardBy && h('small.faint', t('heardBy', heardBy))));
}

/** What happened in this phase and the one before it. */
export function latest() {
  const openings = state.story.flatMap((line, at) => (line.kind === 'phase' ? [at] : []));
  const since = state.story.slice(openings[openings.length - 2] ?? 0).filter((line) => line.kind === 'event');
  // What was heard just before the phase opened matters most, so later talk does not push it out.
  const atOpening = state.story.slice(openings[openings.length - 2] ?? 0, openings[openings.length - 1] ?? 0);
  const recent = since.slice(-NEWS);
  return since.filter((line) => line.secret || recent.includes(line) || atOpening.slice(-NEWS).includes(line)).slice(-2 * NEWS);
}

export function storyPanel() {
  const lines = state.screen.game.view.outcome ? state.story : state.story.slice(-RECENT);
  return lines.length ? h('ul.story.whole', { id: 'story' }, lines.map(storyLine)) : h('p.faint.hint', t('noStory'));
}

export function composer() {
  const { view, talk } = state.screen.game;
  if (view.outcome || !view.me) return null;
  const offer = view.offers.find((offer) => offer.action.id === talk);
  const others = view.offers.filter((other) => isWriting(other) && other !== offer);
  const chip = (other) => h('button.chip', { id: `action-${other.action.id}`, onclick: () => pursue(other) }, capital(other.action.name));
  const field = { placeholder: offer ? offer.first.prompt : t('cannotTalk'), maxlength: offer?.first.text, disabled: !offer, enterkeyhint: 'send' };
  const button = h('button.primary.round', { 'aria-label': t('send'), disabled: !offer }, icon('send'));
  return [
    others.length > 0 && h('div.chips', { id: 'writings' }, others.map(chip)),
    talk && lineForm(`talk-${view.me}`, field, button, (text) => send({ choose: { action: talk, args: [text] } })),
  ];
}
