// The screen in the middle of the table: a television, or a spare phone. It shows only what is public.

/** @import { Child } from './dom.js' */
/** @import { Ending, Member } from './types.js' */

import { banner, passingNote } from './clock.js';
import { h } from './dom.js';
import { lastMoments, result, revealed, spareCards } from './ending.js';
import { openSeats } from './joining.js';
import { packFan } from './looks.js';
import { quietNight } from './news.js';
import { avatar, joinInvitation, languageButton, section, storyLine } from './parts.js';
import { roleList } from './roles.js';
import { seatTile } from './seats.js';
import { soundPrompt, speechSetting } from './signals.js';
import { game, guide, isSeated, isTableScreen, lobby, screen, state } from './state.js';
import { gameFacts, votesNeeded, waitingFor } from './table.js';
import { t } from './text.js';

/** How many lines of the story are drawn. */
const RECENT = 60;
/** From this width, in pixels, a browser with no seat is taken for a television. */
const WIDE = 900;

export const isNarrator = () => isTableScreen() || (Boolean(screen().game) && !isSeated() && !screen().organiser && innerWidth >= WIDE);

/**
 * Tiles that fill their part of the screen, however many they are.
 * @param {Child[]} tiles
 * @param {number} spread About how many columns there are to a row.
 */
function board(tiles, spread) {
  const rows = Math.max(1, Math.round(Math.sqrt(tiles.length / (innerWidth > innerHeight ? spread : 0.8))));
  return h('ul.board', { style: `--rows: ${rows}; --columns: ${Math.ceil(tiles.length / rows)}` }, tiles.map((tile) => h('li', tile)));
}

const footer = () =>
  h('footer.row.small', { id: 'narrator-footer' }, speechSetting(), soundPrompt(), h('span.grow'),
    isTableScreen() ? h('a.quiet', { href: '#' }, t('leaveTableScreen')) : openSeats(), languageButton());

export function narratorLobby() {
  const [{ members, slots }, { mode, cast, players, bot_count: bots }, { pack, modes }] = [screen(), lobby(), guide()];
  const person = (/** @type {Member} */ { name }, /** @type {number} */ at) => h('div.seat', avatar(name, at + 1), h('span.name', name));
  const spare = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    h('div.seat', { class: at >= bots && 'empty' }, h('span.avatar', { 'aria-hidden': true }, at < bots ? '🤖' : '?'), h('span.faint', t(at < bots ? 'bot' : 'openSeat')));
  const spares = Array.from({ length: Math.max(0, (cast ? 1 : players) - members.length) }, spare);
  return [
    h('main.gathering', { id: 'narrator' },
      h('div.poster', packFan(5), h('h1', pack.name), modes.length > 1 && h('p.lead', mode?.name), joinInvitation()),
      section('players', `${t('players')} · ${members.length}`, board([...members.map(person), ...spares], 2.4)),
      slots.length ? h('section', { id: 'roles', class: slots.length > 8 && 'many' }, h('h2', t('roles')), roleList()) : h('p.lead.hint', pack.about)),
    footer(),
  ];
}

export function narratorScreen() {
  const { view, briefing, cast } = game();
  const quiet = quietNight(state.story);
  return [
    banner(),
    h('main', { id: 'narrator', class: cast && 'cast' },
      board(view.seats.map((seat) => seatTile('div', seat)), 1.3),
      h('div.stack', h('p.lead', briefing ? t('readingCards') : waitingFor() || view.phase.about), votesNeeded() && h('b', votesNeeded()), passingNote(), gameFacts(),
        !briefing && state.story.length > 0 && h('div.card.tail', h('ul.story', { id: 'story' }, state.story.slice(-RECENT).map(storyLine), quiet && h('li', quiet))))),
    footer(),
  ];
}

/** @param {Ending} ending */
export function narratorEnding(ending) {
  const { seats, outcome } = ending.view;
  const [winners, rest] = [true, false].map((won) => seats.filter((seat) => outcome?.winners.includes(seat.number) === won));
  return [
    h('main.finale', { id: 'narrator' },
      board([...winners, ...rest].map((seat) => revealed(seat, ending)), 1.3),
      h('div.stack', result(ending, true), spareCards(ending), h('div.card.tail', { id: 'last-moments' }, h('ul.story', lastMoments(ending.story).map(storyLine))))),
    footer(),
  ];
}
