// Which lines of the story are news to the seat on the screen.
//
// When a phase begins, the news card gets every event that has not been on this seat's screen, and it then stays as it is,
// so that nothing below it moves. Later lines are counted as unread.

/** @import { Line } from './types.js' */

import { isInTheOpen } from './discretion.js';
import { h } from './dom.js';
import { storyLine } from './parts.js';
import { game, guide, state, ui } from './state.js';
import { keepMemory, memory } from './storage.js';
import { t } from './text.js';

/** A line has been read once it has been on the screen this long. */
const READING_MS = 2500;

/** @param {Line[]} story */
const headings = (story) => story.flatMap((line, at) => (line.kind === 'phase' ? [at] : []));

/** Whose marks count. A cast has no secrets, so its player has one set for all their seats. */
const reader = () => (game().cast ? 0 : game().view.me ?? 0);

function marks() {
  const { phase } = game();
  // A browser that joins in mid-game starts with the phase before this one.
  const start = () => headings(state.story).at(-2) ?? Math.max(0, state.story.length - 12);
  const own = (memory.marks[reader()] ??= { phase: '', cards: [], shown: start(), read: start() });
  if (own.phase !== phase) {
    own.phase = phase;
    own.cards = [...own.cards.filter(([, to]) => to > own.read).slice(-50), [own.shown, state.story.length]];
    keepMemory();
  }
  return own;
}

/** Counts what is on the screen as read: at once if the player has just answered it, and otherwise after a while. */
export function noteReading(hasAnswered = false) {
  const [own, { length }, seat, { reading }] = [marks(), state.story, reader(), ui];
  const [shown, read] = [own.shown, own.read];
  if (ui.tab === 'chat') own.read = length;
  const isLooking = !document.hidden && (ui.tab === 'table' || ui.tab === 'chat') && !game().briefing;
  const isRipe = reading.seat === seat && performance.now() - reading.since > READING_MS;
  if (isLooking && (hasAnswered || isRipe)) own.shown = Math.max(own.shown, hasAnswered ? length : reading.length);
  if (!isLooking || isRipe || reading.seat !== seat) ui.reading = { seat, length: isLooking ? length : 0, since: performance.now() };
  if (shown !== own.shown || read !== own.read) keepMemory();
}

/** The chat and the events that have been neither on a news card nor in the open story. */
export function unread() {
  const { read, cards } = marks();
  const isCarded = (/** @type {number} */ at) => cards.some(([from, to]) => from <= at && at < to);
  // A count of last night's chat would say that there was one.
  const opened = isInTheOpen() ? headings(state.story).at(-1) ?? 0 : 0;
  return state.story.filter(({ kind, secret }, at) => at >= read && !(secret && at < opened) && (kind === 'chat' || (kind === 'event' && !isCarded(at))));
}

/** A sentence for a secret phase that has just ended with nothing announced. @param {Line[]} story */
export function quietNight(story) {
  const before = headings(story).at(-2);
  if (before === undefined || !guide().secret_phases.includes(story[before].id)) return null;
  return story.slice(before).some((line) => line.kind === 'event' && !line.secret) ? null : t('noNews', story[before].text);
}

/** The seat's private events since its last news card began. */
export const privateNews = () => state.story.slice(marks().cards.at(-1)?.[0]).filter(({ kind, secret }) => secret && kind === 'event');

/** @param {boolean} [isPublic] It leaves the seat's secrets out. */
export function newsCard(isPublic) {
  const [from, to] = marks().cards.at(-1) ?? [0, 0];
  const opened = headings(state.story).filter((at) => at < to);
  // After an absence, each phase's events come under its name.
  const isLong = opened.filter((at) => at >= from).length > 1;
  const first = opened.findLast((at) => at <= from) ?? 0;
  // An interrupt, such as last words, may have come between a secret phase and its morning.
  const dusk = opened.findLast((at) => game().morning && guide().secret_phases.includes(state.story[at].id)) ?? to;
  const isNews = (/** @type {number} */ at) => at >= from || (state.story[at].secret && at > dusk);
  const lines = state.story
    .filter(({ kind, secret }, at) => at < to && !(secret && isPublic) && (kind === 'phase' ? isLong && at >= first : kind === 'event' && isNews(at)))
    .filter((line, at, all) => line.kind !== 'phase' || all[at + 1]?.kind === 'event');
  const quiet = (opened.at(-1) ?? -1) >= from && quietNight(state.story.slice(0, to));
  return (lines.length > 0 || quiet) &&
    h('div.card.news.tail', { id: 'news', class: game().cast ? 'short' : !ui.revealed && 'capped', role: 'group', 'aria-label': t('news'), tabindex: 0 }, h('ul.story', quiet && h('li', quiet), lines.map(storyLine)));
}
