// A shared phone. It shows a seat's secrets only between that player's "I'm…" and the end of their turn, and neither
// waits for the table.

/** @import { Moment } from './state.js' */

import { h } from './dom.js';
import { icon } from './icons.js';
import { now } from './link.js';
import { newsCard, noteReading } from './news.js';
import { remark } from './notices.js';
import { organisePanel } from './organise.js';
import { moment, play } from './outbox.js';
import { avatar, languageButton, section } from './parts.js';
import { leavePhone, takePhone } from './passing.js';
import { confirmFirst } from './sheets.js';
import { game, screen, seatAt, set, state, ui } from './state.js';
import { t } from './text.js';

/** How long a cover ignores taps, which are still the last holder's. */
const HANDING_MS = 900;

/** The seat that the table showed at the last redraw. @type {number | null} */
let shown = null;
/** When it began to. */
let shownSince = 0;
/** The turn of a bounded length that was on the screen then. @type {Moment | null} */
let timedTurn = null;

const isOutOfTime = () => now() >= (game().phone?.turn?.[2] ?? Infinity);

/** Covers the screen if its holder's turn has been ended for them. Gives whether it did. */
export function followTurn() {
  const { view, phone } = game();
  const hasEnded = shown !== null && (!phone || view.me !== shown || isOutOfTime());
  const [isOver, ended] = [hasEnded && shown === ui.holder, hasEnded && timedTurn];
  if (view.me !== shown) [shown, shownSince] = [view.me, performance.now()];
  timedTurn = phone?.turn && !isOutOfTime() ? moment() : null;
  if (isOver) Object.assign(ui, { holder: null, sheet: null, timedOut: Boolean(phone?.queue.length) });
  // The table does not take the player for ready until this arrives, behind whatever they chose.
  if (ended) play({ do: 'ready', label: t('endTurn') }, ended);
  return isOver;
}

/** @param {number} seat */
function look(seat) {
  if (game().view.me !== seat) takePhone(seat);
  set({ holder: seat, timedOut: false });
}

/** @param {'ready' | 'hide'} command */
export function putDown(command) {
  noteReading(true);
  leavePhone();
  timedTurn = null;
  Object.assign(ui, { holder: null, sheet: null, revealed: false });
  play({ do: command, label: t(command === 'hide' ? 'hide' : 'endTurn') });
}

/** Seconds until the phone may be passed on. The game's time stands still in a pause, so the page counts its own. */
function heldFor() {
  const { phone, paused } = game();
  if (!phone?.turn) return 0;
  const [began, earliest] = phone.turn;
  return Math.max(0, Math.ceil((paused ? earliest - began - (performance.now() - shownSince) : earliest - now()) / 1000));
}

/** Keeps the button that ends a turn up to date without a redraw. */
export function showHold() {
  const button = document.getElementById('end-turn');
  if (!button) return;
  button.toggleAttribute('disabled', heldFor() > 0);
  button.textContent = heldFor() > 0 ? t('holdOn', heldFor()) : t('endTurn');
}

/** The buttons of whoever holds the phone. */
export function holderButtons() {
  if (!game().phone?.queue.length) return h('button.primary', { id: 'hide', onclick: () => putDown('hide') }, t('hide'));
  return h('div.line', { id: 'turn' },
    h('button.round', { id: 'cover-now', 'aria-label': t('hide'), 'data-harmless': true, onclick: () => set({ holder: null, sheet: null }) }, icon('lock')),
    h('button.primary.grow', { id: 'end-turn', 'data-means': '', onclick: () => (ui.asking ? remark(t('mustFinish')) : putDown('ready')) }, t('endTurn')));
}

/** While the phone lies on the table, anyone may take it for a look of their own. */
export function privateLooks() {
  const { phone, view } = game();
  const chip = (/** @type {number} */ number) => {
    const name = seatAt(number)?.name;
    return name && h('button.chip', { id: `look-${number}`, onclick: () => confirmFirst(t('iAm', name), t('hideFromOthers'), () => look(number)) }, name);
  };
  return phone && !view.me && section('looks', t('lookAt'), h('div.chips', phone.seats.map(chip)));
}

export function coverScreen() {
  const { phone, view, paused } = game();
  const queue = phone?.queue ?? [];
  if (ui.timedOut) {
    // Nothing here shows a secret, wherever a late tap lands.
    return [
      h('main.stage', { id: 'timed-out' }, icon('lock'), h('h1', t('timeUp')), h('p.faint', !state.connected && `${t('keptOffline')} `, t('timeUpAbout'))),
      h('footer.dock', { id: 'dock' }, h('button.primary', { id: 'go-on', onclick: () => set({ timedOut: false }) }, t('goOn'))),
    ];
  }
  const next = seatAt(view.me ?? queue[0]);
  return h('main.stage', { id: 'cover' }, languageButton(),
    next && [
      avatar(next.name, next.number), h('h1', h('small', t('passTo')), next.name),
      h('button.primary', { id: 'look', 'data-settle': HANDING_MS, onclick: () => look(next.number) }, t('iAm', next.name)),
    ],
    queue.length > 0 && h('p.faint', paused ? t('paused') : t('turnsLeft', queue.length)),
    !state.connected && h('p.faint.small', t('playOn')),
    !view.me && newsCard(true),
    screen().organiser && h('details.card', { id: 'cover-organise' }, h('summary', t('organise')), organisePanel()));
}
