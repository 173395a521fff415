// What the table has told us, and what the reader has opened or picked.

/** @import { Child } from './dom.js' */
/** @import { Answer, Ending, Game, Guide, Line, Lobby, Offer, Question, Screen, Seat, Step } from './types.js' */

import { stored } from './storage.js';

/** @typedef {{ game: string, phase: string, seat: number }} Moment What was on the screen when the player began something. */
/** @typedef {{ offer: Offer, answers: Answer[], began: Moment }} Pursuit An action with the answers given so far. */
/** @typedef {{ pursuit: Pursuit, question: Question, isWhole?: boolean }} Asked If it `isWhole`, the question is whether to go ahead. */

export const state = {
  lang: stored('lang') ?? (navigator.language.startsWith('es') ? 'es' : 'en'),
  connected: false,
  /** @type {Guide | null} */
  guide: null,
  /** @type {Screen | null} */
  screen: null,
  /** For each action with several questions, what its first answers lead to. @type {Record<string, Step['then']>} */
  ahead: {},
  /** @type {Line[]} */
  story: [],
  /** The last game's, until the player leaves it. @type {Ending | null} */
  ending: null,
};

/** The game through one eye. @typedef {Pick<typeof state, 'screen' | 'story' | 'ahead'>} Sight */

/** @returns {Sight} */
export const blankSight = () => ({ screen: null, story: [], ahead: {} });

/** What the table shows this browser, and a shared phone's copies by seat number. `state` has one of them. None is ever stored. */
export const told = { shown: blankSight(), copies: /** @type {Record<number, Sight>} */ ({}) };

/**
 * @typedef {object} Sheet
 * @property {() => Child} draw
 * @property {boolean} [stays] It stays open when the phase changes.
 * @property {boolean} [isTall] It keeps its height whatever it lists.
 */

/** @typedef {{ key: string, label: string, word?: string }} Channel */

/** What is open or picked when a game or a lobby begins. Nothing of it outlasts them. */
export const freshUi = () => ({
  tab: /** @type {'table' | 'chat' | 'role' | 'organise'} */ ('table'),
  sheet: /** @type {Sheet | null} */ (null),
  /** The action that a tap on a seat means, if the player has picked one. */
  action: /** @type {string | null} */ (null),
  /** The seat that a player with nothing to choose has tapped. */
  decoy: /** @type {number | null} */ (null),
  /** In a secret phase, the question that is put in place of a sheet. */
  asking: /** @type {Asked | null} */ (null),
  /** The part of a long list of answers that is shown there. */
  leaf: 0,
  /** What is said there in place of a toast. */
  remark: '',
  /** The page that the pad is open at. */
  pad: /** @type {string | null} */ (null),
  /** They have asked to see their card and their other secrets. */
  revealed: false,
  /** The channel that the chat box was last used for. */
  channel: /** @type {Channel | null} */ (null),
  /** On a shared phone, the seat that has said it holds it. */
  holder: /** @type {number | null} */ (null),
  /** A turn with a shared phone was ended by the clock, and its player may still be tapping. */
  timedOut: false,
  /** What is typed in a sheet's search box. */
  search: '',
  /** The role list in the organiser's box for pasting one. */
  pastedRoles: '',
  /** What the picker shows in place of its cards. */
  inspected: /** @type {string | null} */ (null),
  /** The notices that are nobody's secret. */
  notices: /** @type {string[]} */ ([]),
  /** The story's length on its way to counting as read. */
  reading: { seat: 0, length: 0, since: 0 },
  /** The story is drawn from its first line. */
  showsAll: false,
});

export const ui = { ...freshUi(), redraw() {} };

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
