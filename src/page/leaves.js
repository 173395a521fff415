// A long list of answers in a small box, with no keyboard: a few to a leaf, under an index of their first letters.

/** @import { Answer } from './types.js' */

import { isLong } from './answers.js';
import { h } from './dom.js';
import { set, state, ui } from './state.js';

/** Such names take two columns in place of three. @param {Answer[]} answers */
const areWordy = (answers) => answers.some(({ name }) => name.length > 24);

/** @param {Answer} answer */
const initial = ({ name }) => [...name.normalize('NFD')][0]?.toUpperCase() ?? '';

/** @param {Answer[]} answers */
function leavesOf(answers) {
  const sorted = [...answers].sort((one, other) => one.name.localeCompare(other.name, state.lang, { numeric: true }));
  const areNumbers = answers.every(({ name }) => /^-?\d+$/.test(name));
  const mark = areNumbers ? (/** @type {Answer} */ { name }) => name : initial;
  // The box shows two rows. A letter with more has a leaf of its own, which scrolls.
  const most = areWordy(answers) ? 4 : 6;
  /** @type {Answer[][]} */
  const leaves = [];
  for (const letter of new Set(sorted.map(mark))) {
    const [alike, last] = [sorted.filter((answer) => mark(answer) === letter), leaves.at(-1)];
    if (last && last.length + alike.length <= most) last.push(...alike);
    else leaves.push(alike);
  }
  return leaves.map((leaf) => ({ leaf, title: [...new Set([leaf[0], leaf[leaf.length - 1]].map(mark))].join('–') }));
}

/** Whether these are too many for a bar. A leaf has no room for descriptions, so a short list with any keeps to the bar. @param {Answer[]} answers */
export const needsLeaves = (answers) => isLong({ answers }) || (answers.length > 4 && !answers.some(({ about }) => about));

/** The index, if there is more than one leaf. @param {Answer[]} answers */
export function leafIndex(answers) {
  const leaves = leavesOf(answers);
  const key = (/** @type {{ title: string }} */ { title }, /** @type {number} */ at) =>
    h('button.key', { id: `leaf-${at}`, 'aria-pressed': at === ui.leaf, 'data-harmless': true, onclick: () => set({ leaf: at }) }, title);
  return leaves.length > 1 ? leaves.map(key) : [];
}

/**
 * @param {Answer[]} answers
 * @param {(answer: Answer) => Element} button
 */
export function openLeaf(answers, button) {
  const leaves = leavesOf(answers);
  return h('div.leaf', { class: areWordy(answers) && 'wordy' }, (leaves[ui.leaf] ?? leaves[0]).leaf.map(button));
}
