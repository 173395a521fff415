// The desk: what is edited on the left, and what comes of it on the right. It checks the pack after each edit.

/** @import { Fault } from './types.js' */
/** @import { Work } from './work.js' */

import { h, patch } from '../../page/dom.js';
import { addPanel } from './add.js';
import { desk } from './engine.js';
import { filesPanel, openFile } from './files.js';
import { measurePanel } from './measure.js';
import { attempt, button, messageOf, select } from './parts.js';
import { phonePanel } from './phone.js';
import { followEdit, playtestPanel, resumePlaytest } from './playtest.js';
import { rulesPanel } from './rules.js';
import { scenariosPanel } from './scenarios.js';
import { freshDesk, set, state, work } from './state.js';
import { takeaways } from './takeaway.js';
import { languageButton, t } from './text.js';

/** The pause in typing after which the pack is checked, in milliseconds. */
const PAUSE = 100;
const SIDES = {
  left: { rules: rulesPanel, add: addPanel, files: filesPanel },
  right: { measure: measurePanel, playtest: playtestPanel, scenarios: scenariosPanel, phone: phonePanel },
};

const [header, faults] = [h('header.bar'), h('div.faults', { id: 'faults', role: 'status' })];
const tabs = { left: h('div.tabs', { role: 'tablist' }), right: h('div.tabs', { role: 'tablist' }) };
const panels = (/** @type {keyof typeof SIDES} */ side) => Object.entries(SIDES[side]);
const pane = (/** @type {keyof typeof SIDES} */ side) =>
  [tabs[side], panels(side).map(([name, { root }]) => Object.assign(root, { id: `panel-${name}`, role: 'tabpanel' }))];
document.getElementById('desk')?.append(header, h('main', h('section.pane', pane('left'), faults), h('section.pane', pane('right'))));

let [timer, isChecking, isDue] = [0, false, false];

/** At most one check is under way, and it is of the latest text. */
export async function check() {
  isDue = true;
  if (isChecking) return;
  for (isChecking = true; isDue && state.work; ) {
    isDue = false;
    const [mine, { revision: checked }] = [work(), work()];
    const failed = (/** @type {unknown} */ error) => ({ faults: [/** @type {Fault} */ ({ severity: 'error', message: messageOf(error), place: null })] });
    const found = { paths: null, base: null, outline: null, ...(await desk.ask('check', {}).catch(failed)) };
    if (mine !== state.work) continue;
    set({ checked, faults: found.faults, paths: found.paths ?? state.paths, base: found.paths ? found.base : state.base, outline: found.outline ?? state.outline });
    if (found.outline) await followEdit().catch(() => {});
  }
  isChecking = false;
}

/** Puts a piece of work on the desk, or clears it. Nothing of the last one stays, here or in a worker. @param {Work | null} next */
export async function sitAt(next) {
  if (state.work) state.work.onChange = () => {};
  desk.end();
  [...panels('left'), ...panels('right')].forEach(([, panel]) => panel.reset());
  set({ work: next, ...freshDesk() });
  if (!next) return;
  next.onChange = () => {
    clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE);
    // The editor may be in the middle of its own update.
    queueMicrotask(state.redraw);
  };
  await check();
  if (next === state.work && !state.outline) set({ left: 'files' });
  if (next === state.work) await attempt(resumePlaytest);
}

/** The packs that a work has files of. Those that it has made come first. @param {Map<string, string>} files @param {string[]} shipped */
export function packsIn(files, shipped) {
  const ids = [...new Set([...files.keys()].flatMap((path) => path.match(/^content\/([^/]+)\//)?.[1] ?? []))];
  const rank = (/** @type {string} */ id) => Number(!files.has(`content/${id}/pack.toml`)) + Number(shipped.includes(id));
  return ids.filter((id) => rank(id) === 0 || shipped.includes(id)).sort((a, b) => rank(a) - rank(b));
}

function title() {
  const packs = packsIn(work().files, []);
  const pick = (/** @type {string} */ pack) => Object.assign(work(), { pack }).touch();
  const menu = packs.length > 1 && select('pack', work().pack, packs.map((id) => ({ id, name: id })), pick);
  return [h('h1', state.outline?.name ?? work().pack), menu && Object.assign(menu, { ariaLabel: t('pack') })];
}

/** @param {keyof typeof SIDES} side */
function drawSide(side) {
  const names = panels(side).map(([name]) => name);
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    if (!step) return;
    set({ [side]: names.at((names.indexOf(state[side]) + step) % names.length) });
    document.getElementById(`tab-${state[side]}`)?.focus();
  };
  patch(tabs[side], names.map((name) => button(`tab-${name}`, t(/** @type {typeof state[typeof side]} */ (name)), () => set({ [side]: name }),
    { role: 'tab', 'aria-selected': state[side] === name, 'aria-controls': `panel-${name}`, tabindex: state[side] === name ? 0 : -1, onkeydown })));
  for (const [name, panel] of panels(side)) {
    panel.root.hidden = name !== state[side] || state.checked < 0;
    if (!panel.root.hidden) panel.draw();
  }
}

/** @param {Fault} fault */
const faultRow = ({ severity, message, place }) =>
  h(place ? 'button.fault' : 'p.fault', { class: severity, onclick: () => place && attempt(() => openFile(place.path, place.from)) },
    h('b', t(severity)), ` ${message} `, place && h('small', `${place.path}:${place.line}`));

export function drawDesk() {
  patch(header, h('a.brand', { id: 'home', href: '#', title: t('home') }, 'Moonrule'), title(),
    h('small.grow', { id: 'kept' }, !state.unkept && t(work().isKept ? 'kept' : 'keeping')), takeaways(), languageButton());
  drawSide('left');
  drawSide('right');
  patch(faults, state.faults.length ? state.faults.map(faultRow) : h('p.fault.good', t(state.checked < 0 ? 'checking' : 'noFaults')));
  faults.ariaBusy = `${state.checked !== work().revision}`;
}
