// What the table has told us, and what the reader has opened or picked.

/** @import { Child } from './dom.js' */
/** @import { Ending, Game, Guide, Line, Lobby, Screen, Seat } from './types.js' */

import { stored } from './storage.js';

export const state = {
  lang: stored('lang') ?? (navigator.language.startsWith('es') ? 'es' : 'en'),
  connected: false,
  /** @type {Guide | null} */
  guide: null,
  /** @type {Screen | null} */
  screen: null,
  /** @type {Line[]} */
  story: [],
  /** The last game's, until the player leaves it. @type {Ending | null} */
  ending: null,
};

/**
 * @typedef {object} Sheet
 * @property {() => Child} draw
 * @property {boolean} [stays] It stays open when the phase changes.
 * @property {boolean} [isTall] It keeps its height whatever it lists.
 */

/** @typedef {{ key: string, label: string, word?: string }} Channel */

export const ui = {
  /** @type {'table' | 'chat' | 'role' | 'organise'} */
  tab: 'table',
  /** @type {Sheet | null} */
  sheet: null,
  /** The action that a tap on a seat means, if the player has picked one. @type {string | null} */
  action: null,
  /** The seat that a player with nothing to choose has tapped. @type {number | null} */
  decoy: null,
  /** Their card is face up. */
  revealed: false,
  /** The channel that the chat box was last used for. @type {Channel | null} */
  channel: null,
  /** On a shared phone, the seat that has said it holds it. @type {number | null} */
  holder: null,
  /** A turn with a shared phone was ended by the clock, and its player may still be tapping. */
  timedOut: false,
  /** What is typed in a sheet's search box. */
  search: '',
  /** The role list in the organiser's box for pasting one. */
  pastedRoles: '',
  redraw() {},
};

/** @param {Partial<typeof ui>} changes */
export function set(changes) {
  Object.assign(ui, changes);
  ui.redraw();
}

// For the screens that are drawn only when these are there.
export const guide = () => /** @type {Guide} */ (state.guide);
export const screen = () => /** @type {Screen} */ (state.screen);
export const lobby = () => /** @type {Lobby} */ (screen().lobby);
export const game = () => /** @type {Game} */ (screen().game);

/** @param {number | null} number */
export const seatAt = (number) => game().view.seats.find((seat) => seat.number === number);
export const mySeat = () => /** @type {Seat} */ (seatAt(game().view.me));
export const isSeated = () => screen().members.some((member) => member.mine);

export { isTableScreen } from './storage.js';

/** Whether a shared phone must show a cover in place of the game. */
export function isCovered() {
  const { phone, view } = game();
  return phone !== null && (view.me ? ui.holder !== view.me : phone.queue.length > 0);
}

/** The seat whose secrets are on the screen, or 0. */
export const seatShown = () => (state.screen?.game && !isCovered() && game().view.me) || 0;
