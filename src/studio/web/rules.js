// The pack's options as a form. A change is written into the pack's own TOML.

/** @import { Option } from '../../page/types.js' */
/** @import { Panel } from './types.js' */

import { fieldOf, h, patch } from '../../page/dom.js';
import { desk } from './engine.js';
import { openFile } from './files.js';
import { measureChange } from './measure.js';
import { attempt, button, select } from './parts.js';
import { state } from './state.js';
import { t } from './text.js';

const root = h('div.scroll');
/** The file that the last change went to. */
let written = '';
/** Values that the engine has yet to confirm, with the revision that holds each. @type {Map<string, { value: string, revision: number }>} */
const pending = new Map();

/** @param {string} id @param {string} value */
function change(id, value) {
  pending.set(id, { value, revision: Infinity });
  attempt(async () => {
    try {
      written = await desk.ask('houseRule', { id, value });
      pending.set(id, { value, revision: state.work?.revision ?? 0 });
    } catch (error) {
      pending.delete(id);
      throw error;
    } finally {
      state.redraw();
    }
  });
}

/** @param {Option} option */
function control({ id, value: given, choices, min, max }) {
  const waiting = pending.get(id);
  const [key, value] = [`option-${id}`, waiting && waiting.revision > state.checked ? waiting.value : `${given}`];
  if (choices.length && typeof given !== 'boolean') return select(key, value, choices, (value) => change(id, value));
  const onchange = (/** @type {Event} */ event) => change(id, `${typeof given === 'boolean' ? fieldOf(event).checked : fieldOf(event).value}`);
  if (typeof given === 'boolean') return h('input', { id: key, type: 'checkbox', role: 'switch', checked: value === 'true', onchange });
  return h('input', { id: key, type: typeof given === 'number' ? 'number' : 'text', min, max, value, onchange });
}

/** @param {Option} option */
const rule = (option) => h('label.rule', h('span', h('b', option.name), h('small', option.about)), control(option));

function draw() {
  const options = state.outline?.options ?? [];
  const [clocks, rules] = [true, false].map((clock) => options.filter((option) => option.clock === clock));
  patch(root,
    h('p.hint', t(rules.length ? 'rulesHint' : 'noRules')),
    h('div.card', rules.map(rule)),
    clocks.length > 0 && h('details', h('summary', t('clocks')), h('div.card', clocks.map(rule))),
    written && h('div.row.sticky', { id: 'rule-written' },
      button('measure-change', t('measureChange'), measureChange, { class: 'primary' }),
      button('see-rule', t('seeFile', written), () => openFile(written), { class: 'link' })));
}

/** @type {Panel} */
export const rulesPanel = {
  root,
  draw,
  reset() {
    written = '';
    pending.clear();
  },
};
