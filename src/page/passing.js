// Whose sight of the game a shared phone draws. It changes hands without waiting for the table: wherever the table has not
// caught up, the page draws from the copies that it was sent ahead.

/** @import { Game } from './types.js' */

import { newId, now, transmit } from './link.js';
import { seatsLeaving } from './outbox.js';
import { game, state, told } from './state.js';

/** A turn or a private look that has begun here, and that the table does not show. @type {{ seat: number, phase: string, since: number } | null} */
let early = null;

/** @param {number} seat */
export function takePhone(seat) {
  const { phase } = game();
  early = { seat, phase, since: now() };
  // If this is lost, the table learns of the turn from its moves.
  if (state.connected) transmit({ id: newId(), phase, do: { look: seat } }, () => {});
}

export const leavePhone = () => (early = null);

/** Puts the right sight into `state`. */
export function followPhone() {
  Object.assign(state, told.shown);
  const { phone, phase = '', view } = told.shown.screen?.game ?? {};
  if (!phone) return leavePhone();
  const ended = seatsLeaving(phase, 'ready');
  const queue = phone.queue.filter((seat) => !ended.includes(seat));
  const isCaughtUp = view?.me && !(phone.queue.length ? ended : seatsLeaving(phase, 'hide')).includes(view.me);
  if (isCaughtUp || early?.phase !== phase || (queue[0] ?? early.seat) !== early.seat) leavePhone();
  const copy = told.copies[early?.seat ?? 0];
  if (isCaughtUp || !copy?.screen) return;
  const [copied, since] = [/** @type {Game} */ (copy.screen.game), early?.since ?? 0];
  const turn = early && queue.length && phone.turn_shape ? phone.turn_shape.map((length) => since + length) : null;
  const ready = copied.secret ? [...copied.ready, ...ended] : copied.ready;
  Object.assign(state, copy, { screen: { ...copy.screen, game: { ...copied, ready, phone: { ...phone, queue, turn } } } });
}
