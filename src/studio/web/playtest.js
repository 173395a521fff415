// The REPL, with the table beside it. Every button types a line, so that it can be typed next time.

/** @import { Seat, View } from '../../page/types.js' */
/** @import { Line, Panel, Playtest } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { desk } from './engine.js';
import { askText, button, download, fileButton, messageOf, said, show } from './parts.js';
import { promptLine } from './prompt.js';
import { set, state, work } from './state.js';
import { picked, tableFields } from './table.js';
import { t } from './text.js';

const MOST_LINES = 3000;
const VERBS = /** @type {const} */ (['actions', 'next', 'undo']);

const [top, verbs, prompt, table] = [h('div.controls'), h('div.row'), h('b', { id: 'prompt' }), h('aside.seats', { id: 'seats' })];
const log = h('div.log', { id: 'log', role: 'log', tabindex: 0 });
const line = promptLine(type);
const root = h('div.playtest', top, h('div.beside', h('div.console', log, h('div.prompt', prompt, line.dom), verbs), table));

/** @type {Playtest | null} */
let now = null;
/** What the latest edits said, if nothing has been typed since. @type {Element | null} */
let editNote = null;
/** The game that was last opened, as it was then. It can be opened again, so it is replaced unasked. @type {Playtest['save']} */
let opened = null;

/** @param {Line[]} lines */
function say(lines) {
  const block = log.appendChild(h('div', lines.slice(-MOST_LINES).map(said)));
  while (log.querySelectorAll('.said').length > MOST_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
  editNote = null;
  return block;
}

/** @param {Playtest} playtest */
function take(playtest) {
  if (playtest.save && playtest.save !== now?.save) work().keepPlaytest(playtest.save);
  now = playtest;
  state.redraw();
  return playtest.lines;
}

/** @param {string} text */
async function type(text) {
  say(text.split('\n').map((text) => ({ tone: 'typed', text })));
  say(await desk.ask('lines', { text }).then(take, (error) => [{ tone: 'warning', text: messageOf(error) }]));
}

/** @param {string | Uint8Array} save */
const open = async (save) => take(await desk.ask('open', {}, { bytes: typeof save === 'string' ? new TextEncoder().encode(save) : save }));

/** @param {string | Uint8Array} save */
export async function openSave(save) {
  if (now?.save && now.save !== opened && !(await show(t('replaceGame'), h('p', t('replaceGameHint')), t('replaceIt')))) return;
  const lines = await open(save);
  opened = now?.save ?? null;
  log.replaceChildren();
  set({ right: 'playtest' });
  say(lines);
  line.focus();
}

/** Brings back the game that the work was left with. */
export async function resumePlaytest() {
  const [mine, save] = [work(), await work().playtest()];
  if (save && mine === state.work) say(await open(save));
}

/** Brings an edit, or another language, into the game. Of several edits in a row, only the last is told of. */
export async function followEdit() {
  const lines = now ? take(await desk.ask('follow', {})) : [];
  if (!lines.length) return;
  editNote?.remove();
  editNote = say(lines);
}

// A new worker has no game, so it gets the last one that this page was told of.
desk.onCrash = () => now?.save && open(now.save).catch(() => (now = null));

/** @param {string} word */
const quoted = (word) => (/^[\w-]+$/.test(word) ? word : `"${word}"`);

async function deal() {
  const { mode, players, include } = picked();
  const lines = [`${t('gameVerb')} ${quoted(work().pack)} ${mode?.id ?? ''}`, players && `${t('playersVerb')} ${players}`, include[0] && `${t('includeVerb')} ${include[0]}`];
  await type([...lines, t('startVerb')].filter(Boolean).join('\n'));
  line.focus();
}

async function record() {
  const name = await askText(t('keepScenario'), t('scenarioName'), t('scenarioFile'));
  if (name) await type(`${t('recordVerb')} ${quoted(`tests/scenarios/${work().pack}/${name.replace(/\.play$/i, '')}.play`)}`);
}

/** @param {Seat} seat */
const seat = ({ number, name, alive, role, side, facts, choices }) =>
  h('li', { class: !alive && 'dead' },
    button(`why-${number}`, t('whyLabel'), () => type(`${t('why')} ${number}`), { class: 'link', 'aria-label': `${t('why')} ${name}` }),
    h('b', name), ' ', role?.name !== name && role?.name, !alive && h('span.unseen', t('dead')),
    h('small', [side?.name !== role?.name && side?.name, ...facts.map(({ text }) => text)].filter(Boolean).join(' · ')),
    choices.map(({ text }) => h('small.chosen', text)));

/** @param {View} view */
const seats = (view) => [h('h2', view.title), view.outcome && h('p.good', view.outcome.text), view.facts.map(({ text }) => h('small', text)), h('ol', view.seats.map(seat))];

function draw() {
  const save = now?.save;
  patch(top, h('div.row.fields', tableFields('playtest'), button('deal', t('newGame'), deal, { class: !save && 'primary' })),
    h('div.row', save && [button('record', t('keepScenario'), record), button('save', t('saveGame'), () => download(`${work().pack}.save`, save))],
      fileButton('open-save', t('openSave'), '.save', openSave)),
    !now && h('p.hint', t('playtestHint')));
  patch(verbs, save && [VERBS.map((verb) => button(verb, t(verb), () => type(t(verb)), { class: 'chip' })),
    button('let-bots', t('letBots'), () => type(t('letBotsLines')), { class: 'chip' })], button('help', t('help'), () => type(t('help')), { class: 'chip' }));
  prompt.textContent = `${now?.prompt.place ?? 'moonrule'}${now?.prompt.awaited ? ` [${now.prompt.awaited}]` : ''} ›`;
  patch(table, now?.view && seats(now.view));
  log.ariaLabel = t('playtest');
}

/** @type {Panel} */
export const playtestPanel = {
  root,
  draw,
  reset() {
    now = null;
    log.replaceChildren();
  },
};

new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
