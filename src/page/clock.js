// The heading of a phase, and its clock.

import { peekButton } from './discretion.js';
import { h } from './dom.js';
import { icon } from './icons.js';
import { now } from './link.js';
import { game, seatShown, state } from './state.js';
import { t } from './text.js';

export function banner() {
  const { view, secret, briefing, paused, failed } = game();
  return h('header.banner', { id: 'banner' },
    h('div.row', icon(briefing ? 'role' : secret ? 'moon' : 'sun'), h('h1.grow', briefing ? t('cardsDealt') : view.title), paused && h('span.tag.loud', t('paused')), peekButton(),
      h('span.clock', { id: 'clock', role: 'timer', 'aria-label': t('timeLeft') })),
    h('div.fuse', h('div', { id: 'fuse' })),
    failed && h('p.problem', t('failed')));
}

/** Why the clock stands still, for those who wait for another phone. */
export const passingNote = () =>
  game().passing && !game().phone?.queue.length && h('p.faint.small.hint', { id: 'passing' }, t(game().phone && !state.connected ? 'clockWaits' : 'passing'));

/** Keeps the clock up to date without a redraw. Gives the seconds left, if it runs. */
export function showTime() {
  const [clock, fuse] = ['clock', 'fuse'].map((id) => document.getElementById(id));
  if (!clock || !fuse) return null;
  const { phone, held } = game();
  const span = seatShown() && phone?.turn ? [phone.turn[0], phone.turn[2]] : game().clock;
  const left = span ? Math.max(0, span[1] - now()) : held;
  const seconds = Math.ceil((left ?? 0) / 1000);
  clock.textContent = left === null ? '' : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  clock.classList.toggle('urgent', span !== null && seconds <= 10);
  clock.classList.toggle('faint', span === null);
  fuse.style.width = span ? `${(100 * (left ?? 0)) / (span[1] - span[0])}%` : '0';
  return span && seconds;
}
