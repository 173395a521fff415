// What outlives a reload. If storage is switched off or full, it lasts as long as the page.

/** @import { Answer, Question } from './types.js' */

/**
 * A text that is being written. `label` says where it would go, and `isSecret` that it was written in private.
 * If it `isEdit`, it takes the place of an earlier text, as a will does.
 * @typedef {{ text: string, label: string, seat: number, isSecret?: boolean, isEdit?: boolean }} Draft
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
  /** Each seat's latest choice that ends with a text. It `stands` until the action is chosen with other answers. */
  written: /** @type {Record<number, { phase: string, action: string, answers: Answer[], question: Question, text: string, stands: boolean }>} */ ({}),
  marks: /** @type {Record<number, Marks>} */ ({}),
  notices: /** @type {{ text: string, seat: number }[]} */ ([]),
});

/** What belongs to one game. */
export const memory = { ...blank(''), ...storedJson('memory', {}) };

/** This tab is the screen in the middle of the table, whoever's browser it is in. */
export const isTableScreen = () => location.hash === '#table';

/** @returns {Partial<typeof memory>} */
const inStorage = () => storedJson('memory', {});

/** What was there when this tab last looked. */
let lastSeen = inStorage();

/** A player who scans the code again has two tabs. Each takes over what the other has written, unless it has changed that itself. */
export function keepMemory() {
  const [latest, before] = [inStorage(), lastSeen.game === memory.game ? lastSeen : blank('')];
  // The table's screen keeps nothing, nor does a tab that has slept into another game: they would overwrite what a player has kept.
  if (isTableScreen() || (latest.game && latest.game !== memory.game && latest.game !== lastSeen.game)) return;
  for (const part of /** @type {const} */ (['drafts', 'written', 'notices'])) {
    const isUnchanged = JSON.stringify(memory[part]) === JSON.stringify(before[part]);
    if (latest.game === memory.game && latest[part] && isUnchanged) Object.assign(memory, { [part]: latest[part] });
  }
  store('memory', JSON.stringify(memory));
  lastSeen = inStorage();
}

/** Forgets any other game. @param {string} game */
export function rememberOnly(game) {
  if (memory.game === game) return;
  lastSeen = inStorage();
  Object.assign(memory, blank(game), lastSeen.game === game && inStorage());
}
