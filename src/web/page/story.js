// The story so far, with the chat among it, and the box to write in.

import { isWriting, pursue } from './choosing.js';
import { h } from './dom.js';
import { send, state } from './link.js';
import { icon, lineForm } from './parts.js';
import { capital, t } from './text.js';

/** Lines shown while the game goes on. At the end, all are. */
const RECENT = 400;
/** Public events shown at the table, from each of the last two phases. */
const NEWS = 4;

export function storyLine({ kind, text, secret, heard_by: heardBy }) {
  if (kind === 'phase') return h('li.phase', h('h2', text));
  return h('li', { class: [kind, secret && 'secret'] }, secret && [icon('lock'), h('span.unseen', `${t('secret')}: `)],
    h('span', text, heardBy && h('small.faint', t('heardBy', heardBy))));
}

/** What happened in the phase before this one and since. No private event is left out. */
export function latest() {
  const openings = state.story.flatMap((line, at) => (line.kind === 'phase' ? [at] : []));
  const [previous, current] = [2, 1].map((back) => openings[openings.length - back] ?? 0);
  const events = (from, to) => state.story.slice(from, to).filter((line) => line.kind === 'event');
  const [before, since] = [events(previous, current), events(current)];
  const kept = [...before.slice(-NEWS), ...since.slice(-NEWS)];
  return [...before, ...since].filter((line) => line.secret || kept.includes(line));
}

export function storyPanel() {
  const lines = state.screen.game.view.outcome ? state.story : state.story.slice(-RECENT);
  return lines.length ? h('ul.story.whole', { id: 'story' }, lines.map(storyLine)) : h('p.faint.hint', t('noStory'));
}

export function composer() {
  const { view, talk, channels } = state.screen.game;
  if (view.outcome || !view.me) return null;
  const offer = view.offers.find((offer) => offer.action.id === talk);
  const others = view.offers.filter((other) => isWriting(other) && other !== offer);
  const chip = (other) => h('button.chip', { id: `action-${other.action.id}`, onclick: () => pursue(other) }, capital(other.action.name));
  const labels = offer ? channels.map((text) => h('span.chip.loud', capital(text))) : [];
  const field = { placeholder: offer ? offer.first.prompt : t('cannotTalk'), maxlength: offer?.first.text, disabled: !offer, enterkeyhint: 'send' };
  const button = h('button.primary.round', { 'aria-label': t('send'), disabled: !offer }, icon('send'));
  return [
    labels.length + others.length > 0 && h('div.chips', { id: 'writings' }, labels, others.map(chip)),
    talk && lineForm(`talk-${view.me}`, field, button, (text) => send({ choose: { action: talk, args: [text] } })),
  ];
}
