// What outlives a reload. If storage is switched off or full, it lasts as long as the page.

/** @import { Answer, Question } from './types.js' */

/**
 * A text that is being written. `label` says where it would go, and `isSecret` that it was written in private.
 * @typedef {{ text: string, label: string, seat: number, isSecret?: boolean }} Draft
 */

/**
 * How far one seat has read its story, in lines.
 * @typedef {object} Marks
 * @property {string} phase The phase in which the news card was last filled.
 * @property {[number, number][]} cards The lines that each card has had. The last is the present one.
 * @property {number} shown Those that have been on the screen long enough to be no news.
 * @property {number} read Those that were there when the story was last open.
 */

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(`moonrule-${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(`moonrule-${key}`, value);
  } catch {
    // The page goes on with its own copy.
  }
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export const storedJson = (key, otherwise) => JSON.parse(stored(key) ?? 'null') ?? otherwise;

/** @param {string} game */
const blank = (game) => ({
  game,
  drafts: /** @type {Record<string, Draft>} */ ({}),
  /** Each seat's latest choice that ends with a text. */
  written: /** @type {Record<number, { phase: string, action: string, answers: Answer[], question: Question, text: string }>} */ ({}),
  marks: /** @type {Record<number, Marks>} */ ({}),
  notices: /** @type {{ text: string, seat: number }[]} */ ([]),
});

/** What belongs to one game. */
export const memory = { ...blank(''), ...storedJson('memory', {}) };

/** This tab is the screen in the middle of the table, whoever's browser it is in. */
export const isTableScreen = () => location.hash === '#table';

/** The table's screen keeps nothing, or it would overwrite what a player's tab has kept. */
export const keepMemory = () => isTableScreen() || store('memory', JSON.stringify(memory));

/** Forgets any other game. @param {string} game */
export const rememberOnly = (game) => memory.game === game || Object.assign(memory, blank(game));
