// Draws the page from what the table has told us, and keeps it in step with the time.

/** @import { Transport } from './link.js' */

import { keepAwake } from './awake.js';
import { showTime } from './clock.js';
import { followTurn, showHold } from './cover.js';
import { h, patch } from './dom.js';
import { endingScreen, endingShown } from './ending.js';
import { followSetup } from './fairness.js';
import { fit } from './fitting.js';
import { gameScreen } from './game.js';
import { start } from './link.js';
import { lobbyScreen } from './lobby.js';
import { isNarrator, narratorEnding, narratorLobby, narratorScreen } from './narrator.js';
import { noteReading } from './news.js';
import { noticeCard, notify } from './notices.js';
import { resend, unanswered } from './outbox.js';
import { followPhone } from './passing.js';
import { closeSheet } from './sheets.js';
import { signal } from './signals.js';
import { freshUi, game, isCovered, isTableScreen, seatShown, set, state, ui } from './state.js';
import { keepMemory, rememberOnly } from './storage.js';
import { isDoubleTap, noteButtons } from './taps.js';
import { t } from './text.js';

const [app, spoken, sheetBox] = ['app', 'spoken', 'sheet-box'].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('sheet'));

/** What was on the screen at the last redraw. `place` is the game or the lobby's pack, with whose view it was. */
let seen = { game: '', place: '', phase: '', lines: 0, lostSeat: '', removed: '' };
/** @type {number | null} */
let lastSecond = null;

/** The game on the screen, unless an ending is. */
const running = () => (state.screen?.game && !endingShown() ? game() : null);

/** For screen readers. @param {string} text */
const announce = (text) => spoken.append(h('p', text));

/** Closes whatever was open for a phase, a game or a holder of the phone that has gone. */
function follow() {
  followPhone();
  const { game: any, lobby } = state.screen ?? {};
  if (any) rememberOnly(any.id);
  if (any) followTurn();
  const [game, ending] = [running(), state.screen && endingShown()];
  const place = ending ? `ending ${ending.id}` : game ? `${game.id} ${isCovered() ? 'cover' : game.view.me}` : `lobby ${lobby?.pack}`;
  const [before, phase] = [seen, game?.phase ?? ''];
  seen = { game: any?.id ?? '', place, phase, lines: state.story.length, lostSeat: any?.lost_seat ?? '', removed: lobby?.removed.join(', ') ?? '' };
  if (before.place && before.game !== seen.game) Object.assign(ui, freshUi());
  if (seen.removed && seen.removed !== before.removed) notify(t('wasRemoved', seen.removed));
  if (seen.lostSeat && seen.lostSeat !== before.lostSeat) notify(seen.lostSeat);
  if (place !== before.place || phase !== before.phase) {
    const isTyping = document.activeElement?.id === 'talk-text';
    const mustChoose = game?.view.offers.some((offer) => !offer.optional) || game?.secret;
    Object.assign(ui, { sheet: ui.sheet?.stays ? ui.sheet : null, action: null, asking: null, remark: '', pad: null, decoy: null, revealed: false });
    if (place !== before.place) Object.assign(ui, { sheet: null, channel: null, tab: 'table' });
    if (mustChoose && !isTyping && (ui.tab !== 'organise' || (game?.referee && game.view.offers.length))) ui.tab = 'table';
    if (ui.tab === 'table' && !lobby) app.querySelector('main')?.scrollTo(0, 0);
    spoken.replaceChildren();
  }
  if (place !== before.place) ending && announce(ending.view.outcome?.text ?? '');
  else if (game && !isCovered()) state.story.slice(before.lines).forEach((line) => announce(line.text));
}

/** A tab that has just become the table's screen still holds its player's view, until the table answers. */
const isPlayersOnTable = () => isTableScreen() && state.screen !== null && (state.screen.organiser || state.screen.members.some((member) => member.mine));

function page() {
  if (!state.screen || isPlayersOnTable()) return null;
  const ending = endingShown();
  if (ending) return isNarrator() ? narratorEnding(ending) : endingScreen(ending);
  if (isNarrator()) return state.screen.game ? narratorScreen() : narratorLobby();
  return state.screen.game ? gameScreen() : lobbyScreen();
}

function drawPage() {
  const [game, ending] = [running(), state.screen && endingShown()];
  const before = app.querySelector('#panel-chat');
  const wasAtEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 60;
  const hadFocus = app.contains(document.activeElement);
  if (game && ui.tab === 'chat' && !isCovered()) noteReading();

  const root = document.documentElement;
  root.classList.toggle('day', game !== null && !game.secret && !game.briefing && !isCovered());
  root.classList.toggle('narrator', state.screen !== null && isNarrator());
  root.classList.toggle('desk', !ending && Boolean(state.screen?.lobby && state.screen.organiser));
  keepAwake(root.classList.contains('narrator') || Boolean(game?.referee));
  root.lang = state.lang;
  root.dir = state.guide?.rtl ? 'rtl' : 'ltr';
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', getComputedStyle(root).getPropertyValue('--ground'));
  document.title = state.guide?.pack.name ?? 'Moonrule';
  patch(app, page(), !ui.sheet && noticeCard(), !state.connected && h('p.offline', { id: 'offline', role: 'status' }, t('connecting')));

  const main = app.querySelector('main');
  if (main?.id === 'panel-chat' && wasAtEnd) main.scrollTop = main.scrollHeight;
  main?.setAttribute('tabindex', '-1');
  // A keyboard's place is kept when the button that it was on goes away.
  if (hadFocus && document.activeElement === document.body) main?.focus({ preventScroll: true });
}

function drawSheet() {
  if (isPlayersOnTable()) ui.sheet = null;
  patch(sheetBox, ui.sheet?.draw());
  dialog.classList.toggle('tall', Boolean(ui.sheet?.isTall));
  if (Boolean(ui.sheet) !== dialog.open) ui.sheet ? dialog.showModal() : dialog.close();
  // The focus never lands on a button that a second Enter would confirm.
  const first = /** @type {HTMLElement | null} */ (dialog.querySelector('[autofocus]') ?? dialog.querySelector('#close'));
  if (dialog.open && !dialog.contains(document.activeElement)) first?.focus();
}

/**
 * Runs one part of the drawing, so that a fault in it stops nothing else.
 * @param {() => unknown} draw
 * @param {() => unknown} [recover]
 */
function guarded(draw, recover) {
  try {
    draw();
  } catch (error) {
    console.error(error);
    if (recover) guarded(recover);
  }
}

function redraw(isNews = false) {
  guarded(follow);
  // What cannot be drawn must not stay on the screen, since it may be another player's.
  guarded(drawPage, () => app.replaceChildren(t('cannotDraw')));
  guarded(drawSheet, () => ui.sheet && closeSheet());
  // A heading has the room that the clock leaves.
  guarded(() => running() && showTime());
  guarded(fit);
  guarded(() => noteButtons(dialog.open ? dialog : app, `${seen.place} ${seen.phase} ${seatShown()}`, isNews));
  [tick, signal, followSetup].forEach((part) => guarded(part));
}

function tick() {
  if (!running()) return;
  if (followTurn()) return redraw(true);
  if (!isCovered() || !game().view.me) noteReading();
  showHold();
  const second = showTime();
  if (second === 10 && lastSecond === 11) announce(t('tenSeconds'));
  lastSecond = second;
}

/** Puts the page to work, for the table at the other end of a transport. @param {Transport} transport */
export function run(transport) {
  setInterval(() => guarded(tick), 200);
  for (const event of ['resize', 'hashchange']) addEventListener(event, () => redraw());
  document.addEventListener('visibilitychange', () => {
    // Another tab may have been written in meanwhile.
    keepMemory();
    // A phone that is unlocked shows no secret that was left on it.
    set({ revealed: false });
  });
  dialog.addEventListener('close', () => dialog.open || closeSheet());
  dialog.addEventListener('click', (event) => event.target === dialog && !isDoubleTap() && closeSheet());
  ui.redraw = redraw;
  start(transport, { changed: redraw, unanswered, rejoined: resend, badLink: () => notify(t('badLink')) });
  redraw();
}
