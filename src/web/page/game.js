// The frame around a game: the phase and its clock, the tabs, the main button, and the covers.

import { h } from './dom.js';
import { now, organise, send, state } from './link.js';
import { openSeats } from './lobby.js';
import { controls, organisePanel, roleCard, rolePanel } from './panels.js';
import { avatar, icon, languageButton, set, ui } from './parts.js';
import { composer, latest, storyLine, storyPanel } from './story.js';
import { endPanel, mySeat, tablePanel } from './table.js';
import { t } from './text.js';

export function gameScreen() {
  const { game } = state.screen;
  if (game.phone?.queue.length && !game.view.me) return coverScreen(game);
  if (game.briefing) return briefingScreen(game);
  const panels = { table: game.view.outcome ? endPanel : tablePanel, chat: storyPanel, role: rolePanel, organise: organisePanel };
  return [
    banner(game),
    h('main', { id: `panel-${ui.tab}` }, panels[ui.tab]()),
    h('footer.dock', { id: 'dock' }, ui.tab === 'chat' ? composer() : [ticker(game), mainButton(game)], tabs(game)),
  ];
}

function banner(game) {
  const { phase, round, outcome } = game.view;
  return h('header.banner', { id: 'banner' },
    h('div.row', icon(game.secret || outcome ? 'moon' : 'sun'),
      h('h1.grow', outcome ? t('gameOver') : `${phase.name} ${round}`),
      game.paused && h('span.tag.loud', t('paused')),
      h('span.clock', { id: 'clock', role: 'timer', 'aria-label': t('timeLeft') })),
    h('div.fuse', h('div', { id: 'fuse' })),
    game.failed && h('p.problem', t('failed')));
}

/** Seconds until a shared phone may be passed on. */
const heldFor = (game) => (game.phone?.turn ? Math.max(0, Math.ceil((game.phone.turn[1] - now()) / 1000)) : 0);

/** Keeps what depends on the time up to date, without a redraw. Gives the seconds left. */
export function tick() {
  const game = state.screen?.game;
  const [clock, fuse, endTurn] = ['clock', 'fuse', 'end-turn'].map((id) => document.getElementById(id));
  if (!game || !clock) return null;
  const span = game.phone?.turn ?? game.clock;
  const left = span && Math.max(0, span[span.length - 1] - now());
  const seconds = span && Math.ceil(left / 1000);
  clock.textContent = span ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` : '';
  clock.classList.toggle('urgent', Boolean(span) && seconds <= 10);
  fuse.style.width = span ? `${(100 * left) / (span[span.length - 1] - span[0])}%` : '0';
  if (endTurn) {
    endTurn.disabled = heldFor(game) > 0;
    endTurn.textContent = endTurn.disabled ? t('holdOn', heldFor(game)) : t('endTurn');
  }
  return seconds;
}

const readyButton = (label, kind = '.primary') => h(`button${kind}`, { id: 'ready', onclick: () => send('ready') }, label);
const waiting = () => h('p.waiting', { id: 'waiting' }, icon('check'), t('waitingForOthers'));

function mainButton({ view, secret, phone, ready, awaited, ends_on_choice: endsOnChoice }) {
  if (view.outcome) return state.screen.organiser && h('button.primary', { id: 'again', onclick: () => organise('lobby') }, t('again'));
  if (phone?.queue.length) return h('button.primary', { id: 'end-turn', onclick: () => send('ready') }, t('endTurn'));
  if (phone && view.me) return h('button.primary', { id: 'hide', onclick: () => send('hide') }, t('hide'));
  if (!awaited || view.offers.some((offer) => offer.required && offer.awaited)) return null;
  if (endsOnChoice) return view.offers.length > 0 && readyButton(t('skipTurn'), '');
  if (phone) return phone.seats.every((seat) => ready.includes(seat) || !view.seats[seat - 1].alive) ? waiting() : readyButton(t('allReady'));
  // The button steps back while there is something to choose, unless that is a secret.
  const isUndecided = !secret && view.offers.some((offer) => !offer.optional) && !mySeat().choices.length;
  return ready.includes(view.me) ? waiting() : readyButton(t('ready'), isUndecided ? '' : '.primary');
}

/** The newest chat line that has not been read. */
function ticker({ view }) {
  const line = state.story.slice(ui.read).filter((line) => line.kind === 'chat').pop();
  return line && !view.outcome && h('button.ticker', { id: 'ticker', onclick: () => set({ tab: 'chat' }) }, line.text);
}

function tabs({ view, talk }) {
  const unread = state.story.slice(ui.read).filter((line) => line.kind === 'chat').length;
  const label = (name) => t(name === 'chat' && (view.outcome || !talk) ? 'story' : name);
  const tab = (name) =>
    h('button', { id: `tab-${name}`, 'aria-current': ui.tab === name, onclick: () => set({ tab: name }) }, icon(name), label(name),
      name === 'chat' && unread > 0 && !view.outcome && h('span.badge', { 'aria-label': t('unread', unread) }, unread));
  return h('nav', { id: 'tabs' }, ['table', 'chat', 'role', state.screen.organiser && 'organise'].filter(Boolean).map(tab));
}

/** Between two holders of a shared phone. Its button is far from the one that ends a turn, so a double tap shows nothing. */
function coverScreen({ phone, view, paused }) {
  const { name, number } = view.seats.find((seat) => seat.number === phone.queue[0]);
  return [
    h('main.stage', { id: 'cover' }, languageButton(), avatar(name, number), h('h1', h('small', t('passTo')), name),
      h('button.primary', { id: 'look', onclick: () => send({ look: number }) }, t('iAm', name)),
      h('p.faint', paused ? t('paused') : t('turnsLeft', phone.queue.length)),
      latest().length > 0 && h('ul.card.story', { 'aria-label': t('news') }, latest().map(storyLine)),
      state.screen.organiser && h('details.card', h('summary', t('organise')), organisePanel())),
  ];
}

/** Everyone reads their card before the first clock starts. */
function briefingScreen({ view, ready, phone }) {
  const isReading = view.me && !ready.includes(view.me);
  const isFaceUp = isReading && (ui.revealed || phone);
  const back = h('button.role-card.back', { id: 'reveal', onclick: () => set({ revealed: true }) }, icon('moon'), h('b', t('reveal')), t('hideFromOthers'));
  const { members, game, organiser } = state.screen;
  const people = view.seats.filter((seat) => !members[game.holders[seat.number - 1]]?.bot);
  const person = (seat) =>
    h('li.row', avatar(seat.name, seat.number), h('span.grow.name', seat.name), ready.includes(seat.number) && h('span.tag.good', t('isReady')));
  return [
    h('main.stage', { id: 'briefing' }, languageButton(), h('h1', isReading ? [h('small', t('yourCard')), mySeat().name] : t('cardsDealt')),
      isFaceUp ? roleCard() : isReading ? back : h('ul.card.rows', people.map(person)),
      !view.me && openSeats(), organiser && !isReading && controls()),
    h('footer.dock', { id: 'dock' }, isFaceUp ? readyButton(t('gotIt')) : !isReading && waiting()),
  ];
}
