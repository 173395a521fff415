// Draws the page from what the table has told us, and reads the news out to screen readers.

import { h, patch } from './dom.js';
import { gameScreen, tick } from './game.js';
import { start, state } from './link.js';
import { lobbyScreen } from './lobby.js';
import { closeSheet, ui } from './parts.js';
import { capital, t } from './text.js';

const [app, dialog, toast, spoken] = ['app', 'sheet', 'toast', 'spoken'].map((id) => document.getElementById(id));
const TOAST_MS = 4000;
/** A tap this soon after the scene changes was meant for the one before. */
const SETTLE_MS = 500;
let seen = {};
let changedAt = 0;
let toastTimer, lastSecond;

const speak = (text) => spoken.append(h('p', text));

/** Closes whatever was open for a phase, or a holder of the phone, that has gone. */
function follow(game) {
  const moment = { phase: game?.phase, me: game?.view.me, isOver: Boolean(game?.view.outcome) };
  const isNewScene = moment.me !== seen.me || moment.isOver !== seen.isOver || !moment.phase !== !seen.phase;
  if (isNewScene || moment.phase !== seen.phase) {
    const isStillWriting = !isNewScene && game?.view.offers.some((offer) => offer.action.id === ui.sheet?.action);
    Object.assign(ui, { sheet: isStillWriting ? ui.sheet : null, action: null, decoy: null, revealed: false });
    changedAt = performance.now();
    spoken.replaceChildren();
    const isTyping = document.activeElement.tagName === 'INPUT' && document.activeElement.value;
    const mustChoose = game?.view.offers.some((offer) => !offer.optional);
    if (isNewScene || (mustChoose && !isTyping && ui.tab !== 'organise')) ui.tab = 'table';
    if (ui.tab === 'table') app.querySelector('main')?.scrollTo(0, 0);
  }
  seen = moment;
}

function redraw() {
  const game = state.screen?.game;
  follow(game);
  ui.read = ui.tab === 'chat' ? state.story.length : Math.min(ui.read, state.story.length);
  const before = app.querySelector('#panel-chat');
  const wasAtEnd = before ? before.scrollHeight - before.scrollTop - before.clientHeight < 60 : !game?.view.outcome;
  const hadFocus = app.contains(document.activeElement);

  const isDay = game && !game.secret && !game.briefing && !game.view.outcome && !(game.phone?.queue.length && !game.view.me);
  document.documentElement.className = isDay ? 'day' : 'night';
  document.documentElement.lang = state.lang;
  document.querySelector('meta[name=theme-color]').content = getComputedStyle(document.documentElement).getPropertyValue('--ground');
  document.title = state.guide?.pack.name ?? 'Moonrule';
  patch(app,
    !state.connected && h('p.offline', { id: 'offline', role: 'status' }, t('connecting')),
    state.screen && (game ? gameScreen() : lobbyScreen()));
  patch(dialog, ui.sheet?.());
  if (Boolean(ui.sheet) !== dialog.open) ui.sheet ? dialog.showModal() : dialog.close();
  if (dialog.open && !dialog.contains(document.activeElement)) dialog.querySelector('input, .sheet-body button')?.focus();

  const main = app.querySelector('main');
  if (main?.id === 'panel-chat' && wasAtEnd) main.scrollTop = main.scrollHeight;
  main?.setAttribute('tabindex', '-1');
  // A keyboard's place is kept when the button that it was on goes away.
  if (hadFocus && document.activeElement === document.body) main?.focus({ preventScroll: true });
  tick();
}

function changed(lines) {
  redraw();
  if (!state.screen?.game?.view.outcome) lines.forEach((line) => speak(line.text));
  else if (lines.length) speak(state.screen.game.view.outcome.text);
}

function refused(text) {
  toast.textContent = capital(text);
  // An open dialog covers everything outside it.
  if (dialog.open) dialog.querySelector('.sheet-body').prepend(h('p.problem', { role: 'alert' }, capital(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  if (!dialog.open) redraw();
}

setInterval(() => {
  const second = tick();
  if (second === 10 && lastSecond === 11) speak(t('tenSeconds'));
  lastSecond = second;
}, 200);

app.addEventListener('click', (event) => {
  if (event.detail > 0 && performance.now() - changedAt < SETTLE_MS) event.stopPropagation();
}, { capture: true });
dialog.addEventListener('close', () => dialog.open || closeSheet());
dialog.addEventListener('click', (event) => event.target === dialog && closeSheet());
ui.redraw = redraw;
start({ changed, refused });
