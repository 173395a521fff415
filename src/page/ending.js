// The end of a game. It stays on each player's phone until they leave it, even if the next game has begun.

/** @import { Card, Ending, Line, Outcome, Seat } from './types.js' */

import { h } from './dom.js';
import { icon } from './icons.js';
import { newId, transmit } from './link.js';
import { emblem, fan, seatLook, tint } from './looks.js';
import { organise } from './outbox.js';
import { avatar, deathMark, languageButton, section, storyLine } from './parts.js';
import { confirmFirst } from './sheets.js';
import { guide, isSeated, screen, state, ui } from './state.js';
import { store, stored } from './storage.js';
import { t } from './text.js';

/** The last moments have at least this many lines. */
const LAST_LINES = 6;
/** At most this many of the winners' cards head the ending. */
const HAND = 5;
/** The ids of the lines in which players argue. */
const TALK = ['claim', 'report', 'argue'];

/** The game whose ending has been left. */
let left = stored('left');

/**
 * The ending to show, if there is one.
 * @returns {Ending | null}
 */
export function endingShown() {
  const { game, members } = screen();
  if (!game?.view.outcome) return state.ending?.id === left ? null : state.ending;
  const seats = game.holders.flatMap((holder, at) => (members[holder].mine ? [at + 1] : []));
  return { id: game.id, seats, cast: game.cast, view: game.view, story: state.story, sides: guide().sides, icons: guide().icons, spare_cards: game.spare_cards };
}

/** @param {string} id */
function leave(id) {
  store('left', (left = id));
  transmit({ id: newId(), do: 'dismiss' }, () => {});
  ui.redraw();
}

/** What the table heard after the last talk, or since the last phase began. @param {Line[]} story */
export function lastMoments(story) {
  const heard = story.filter((line) => !line.secret && line.kind !== 'end');
  const start = heard.findLastIndex((line) => line.kind !== 'event' || TALK.includes(line.id));
  const before = heard.slice(0, Math.max(0, start + 1)).filter((line) => line.kind !== 'chat' && !TALK.includes(line.id));
  const after = start < 0 ? heard.slice(-LAST_LINES) : heard.slice(start + 1);
  const lines = [...before, ...after].filter((line, at, all) => line.kind !== 'phase' || all[at + 1]?.kind === 'event');
  return lines.slice(-Math.max(LAST_LINES, after.length));
}

/**
 * @param {Ending} ending
 * @param {boolean} [isBrief] The winners' cards are beside it, so it need not name them.
 */
export function result(ending, isBrief) {
  const { view, seats: own, sides } = ending;
  const { winners, text, why, score } = /** @type {Outcome} */ (view.outcome);
  const hasWon = (/** @type {number} */ number) => winners.includes(number);
  const goals = sides.filter((side) => side.about && view.seats.some((seat) => hasWon(seat.number) && seat.side?.id === side.id));
  const verdict = own.length > 0 && winners.length > 0 && (own.every(hasWon) ? 'youWin' : !own.some(hasWon) && 'youLose');
  const hand = view.seats.flatMap((seat) => (hasWon(seat.number) && seatLook(seat, ending)) || []).slice(0, HAND);
  const names = [...new Set(view.seats.flatMap((seat) => (hasWon(seat.number) && seat.side?.name) || []))];
  // Whoever has neither won nor lost, such as the table's screen, is told who has.
  const headline = verdict ? t(verdict) : names.length && !ending.cast ? t('victory', names.join(' · ')) : t('gameOver');
  return h('header.hero', { id: 'outcome', class: hand.length > 0 && 'won', style: tint(hand[0]?.side, ending) },
    hand.length ? fan(hand, ending) : icon(winners.length ? 'cup' : 'grave'), h('h1', headline),
    score && h('p.title', { id: 'score' }, score), (winners.length > 0 ? !isBrief : !score) && h('p', text),
    h('p.faint', { id: 'why' }, why ?? goals.map((side) => `${side.name}: ${side.about}`).join(' ')));
}

/**
 * A seat with its card turned over.
 * @param {Seat} seat
 * @param {Ending} ending
 */
export function revealed(seat, ending) {
  const [{ name, number, alive, role, side }, look] = [seat, seatLook(seat, ending)];
  const hasWon = ending.view.outcome?.winners.includes(number);
  return h('div.seat.known.turned', { class: [hasWon && 'winner', !alive && 'fallen'], style: tint(side?.id, ending), title: side?.name },
    look ? emblem(look, ending) : avatar(name, number), h('span.grow', h('span.name', name), role?.name !== name && h('small.notes', role?.name)),
    hasWon && h('span.count', { role: 'img', 'aria-label': t('winners') }, icon('cup')),
    !alive && deathMark());
}

/** The cards that were dealt to nobody, in the order of their numbers. @param {Ending} ending */
export function spareCards(ending) {
  const card = (/** @type {Card} */ card, /** @type {number} */ at) => {
    const look = seatLook(card, ending);
    return h('span.chip', look && emblem(look, ending), `${at + 1} · ${card.role?.name}`);
  };
  return Boolean(ending.spare_cards?.length) && section('spare-cards', t('spare'), h('div.chips', ending.spare_cards?.map(card)));
}

/** @param {Ending} ending */
function nextStep({ id }) {
  const { game, organiser } = screen();
  if (game?.id !== id) return h('button.primary', { id: 'leave', onclick: () => leave(id) }, t(game ? 'toNewGame' : 'toLobby'));
  const again = async () => (await organise('lobby')) && leave(id);
  if (organiser) return h('button.primary', { id: 'again', onclick: () => confirmFirst(t('again'), t('againAbout'), again) }, t('again'));
  return h('p.waiting', { id: 'waiting' }, t(isSeated() ? 'waitingForNext' : 'joinNext'));
}

/** @param {Ending} ending */
export function endingScreen(ending) {
  const { view: { seats, outcome }, story, cast } = ending;
  const [winners, rest] = [true, false].map((won) => seats.filter((seat) => !cast && outcome?.winners.includes(seat.number) === won));
  const cards = (/** @type {Seat[]} */ some) => h('ul.seats', some.map((seat) => h('li', revealed(seat, ending))));
  return [
    h('main', { id: 'ending' }, languageButton(), result(ending),
      winners.length > 0 && section('winners', t('winners'), cards(winners)),
      rest.length > 0 && section('rest', t(winners.length ? 'theRest' : 'players'), cards(rest)),
      spareCards(ending),
      section('last-moments', t('lastMoments'), h('ul.card.story', lastMoments(story).map(storyLine))),
      h('details.card', { id: 'whole-story' }, h('summary', t('wholeStory')), h('ul.story.whole', { id: 'story' }, story.map(storyLine)))),
    h('footer.dock', { id: 'dock' }, nextStep(ending)),
  ];
}
