// Runs the work's scenarios, again after each edit for as long as it is on the screen.

/** @import { Line, Panel } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { Engine } from './engine.js';
import { openFile } from './files.js';
import { button, messageOf, said } from './parts.js';
import { state, work } from './state.js';
import { t } from './text.js';

const root = h('div.scroll');
/** Scenarios may take long, so they do not hold up the checks. */
const engine = new Engine();

const blank = () => ({ tested: '', isRunning: false, lines: /** @type {Line[]} */ ([]) });
let own = blank();

async function run() {
  const mine = Object.assign(own, { tested: `${state.checked} ${state.lang}`, isRunning: true });
  // What a scenario saves or records is no part of the work.
  const files = new Map(work().files);
  mine.lines = await engine.ask('test', {}, { files }).catch((error) => [{ tone: 'warning', text: messageOf(error) }]);
  mine.isRunning = false;
  state.redraw();
}

function draw() {
  const paths = [...work().files.keys()].filter((path) => /^tests\/.*\.play$/i.test(path)).sort();
  if (paths.length && !own.isRunning && own.tested !== `${state.checked} ${state.lang}`) run();
  patch(root, h('p.hint', t('scenariosHint')),
    paths.length > 0 && h('div.card.results', { id: 'results', role: 'status', 'aria-busy': own.isRunning }, own.lines.map(said), own.isRunning && h('progress')),
    paths.map((path, at) => h('div', button(`scenario-${at}`, path, () => openFile(path), { class: 'link' }))));
}

/** @type {Panel} */
export const scenariosPanel = {
  root,
  draw,
  reset() {
    engine.end();
    own = blank();
  },
};
