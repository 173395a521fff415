// The screen in the middle of the table: a television, or a spare phone. It shows only what is public.

/** @import { Member } from './types.js' */

import { banner, passingNote } from './clock.js';
import { h } from './dom.js';
import { openSeats } from './joining.js';
import { quietNight } from './news.js';
import { avatar, joinInvitation, languageButton, section, storyLine } from './parts.js';
import { roleList } from './roles.js';
import { seatContent } from './seats.js';
import { speechSetting } from './signals.js';
import { game, guide, isSeated, isTableScreen, screen, state } from './state.js';
import { gameFacts, votesNeeded } from './table.js';
import { t } from './text.js';

/** How many lines of the story are drawn. */
const RECENT = 60;
/** From this width, in pixels, a browser with no seat is taken for a television. */
const WIDE = 900;

export const isNarrator = () => isTableScreen() || (Boolean(screen().game) && !isSeated() && !screen().organiser && innerWidth >= WIDE);

/** The class that fits so many tiles on one screen. @param {number} count */
const crowd = (count) => (count <= 8 ? 'few' : count <= 18 ? 'some' : count <= 32 ? 'many' : 'crowd');

const footer = () =>
  h('footer.row.small', { id: 'narrator-footer' }, speechSetting(), h('span.grow'),
    isTableScreen() ? h('a.quiet', { href: '#' }, t('leaveTableScreen')) : openSeats(), languageButton());

export function narratorLobby() {
  const { members, slots } = screen();
  const tile = (/** @type {Member} */ { name }, /** @type {number} */ at) => h('li', h('div.seat', avatar(name, at + 1), h('span.grow.name', name)));
  return [
    h('header.banner', { id: 'banner' }, h('h1', [guide().pack.name, screen().lobby?.mode?.name].filter(Boolean).join(' · '))),
    h('main', { id: 'narrator' },
      members.length ? h('ul.seats', { class: crowd(members.length) }, members.map(tile)) : h('p.faint.hint', t('nobodyYet')),
      h('div.stack', h('div.card', joinInvitation()), slots.length > 0 && section('roles', t('roles'), roleList()))),
    footer(),
  ];
}

export function narratorScreen() {
  const { view, briefing } = game();
  const quiet = quietNight(state.story);
  return [
    banner(),
    h('main', { id: 'narrator' },
      h('ul.seats', { class: crowd(view.seats.length) },
        view.seats.map((seat) => h('li', h('div.seat', { id: `seat-${seat.number}`, class: !seat.alive && 'dead' }, seatContent(seat))))),
      h('div.stack', h('p.lead', briefing ? t('readingCards') : view.phase.about), votesNeeded() && h('b', votesNeeded()), passingNote(), gameFacts(),
        h('div.card.tail', h('ul.story', { id: 'story' }, state.story.slice(-RECENT).map(storyLine), quiet && h('li', quiet))))),
    footer(),
  ];
}
