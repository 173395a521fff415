// A seat against bots, on the phone page's own screens. They run in a frame that can reach nothing but this module.

/** @import { Panel } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { Engine } from './engine.js';
import { button, download, field, form, input, messageOf } from './parts.js';
import { state, work } from './state.js';
import { picked, settings, tableFields } from './table.js';
import { t } from './text.js';

const TICK_MS = 200;

const [controls, holder] = [h('div.controls'), h('div.phone')];
const root = h('div.seat-panel', controls, holder);
const engine = new Engine();

const blank = () => ({ frame: /** @type {HTMLIFrameElement | null} */ (null), isDealing: false, isTicking: false, wasShown: true, faults: /** @type {string[]} */ ([]) });
let [own, name, ticked] = [blank(), 'Alex', 0];

function leave() {
  engine.end();
  holder.replaceChildren();
  own = blank();
}

async function sit() {
  leave();
  const mine = Object.assign(own, { isDealing: true });
  state.redraw();
  try {
    await engine.ask('sit', { settings: { ...settings(), fixed_roles: picked().include }, name });
    const frame = h('iframe', { id: 'phone', name: state.lang, title: t('phone'), sandbox: 'allow-scripts allow-forms', srcdoc: PHONE });
    mine.frame = holder.appendChild(/** @type {HTMLIFrameElement} */ (frame));
  } catch (error) {
    mine.faults = [messageOf(error)];
  }
  mine.isDealing = false;
  state.redraw();
}

/** @param {number} passed @param {string} [message] */
async function exchange(passed, message) {
  const mine = own;
  const { messages, faults } = await engine.ask('phone', { passed, message }).catch((error) => ({ messages: [], faults: [messageOf(error)] }));
  messages.forEach((text) => mine.frame?.contentWindow?.postMessage(text, '*'));
  if (!faults.length || mine.faults.length) return;
  mine.faults = faults;
  state.redraw();
}

addEventListener('message', ({ source, data }) => own.frame && source === own.frame.contentWindow && exchange(0, `${data}`));

// The game's clock stands still while the game is out of sight.
setInterval(async () => {
  const [mine, isShown] = [own, !document.hidden && Boolean(own.frame?.offsetParent)];
  if (mine.isTicking) return;
  const passed = Math.round(performance.now()) - ticked;
  ticked += passed;
  if (isShown && !mine.wasShown) mine.frame?.contentWindow?.postMessage('', '*');
  [mine.isTicking, mine.wasShown] = [isShown && mine.wasShown, isShown];
  if (mine.isTicking) await exchange(passed);
  mine.isTicking = false;
}, TICK_MS);

function draw() {
  const save = async () => download(`${work().pack}.save`, await engine.ask('phoneSave', {}));
  patch(controls,
    form(sit, h('div.row.fields', tableFields('phone', ['yourRole', 'anyRole']), field(t('yourName'), input('phone-name', name, (typed) => (name = typed), { required: true }))),
      h('div.row', h('button', { id: 'sit', class: !own.frame && 'primary' }, t('newGame')), own.frame && button('phone-save', t('saveGame'), save), own.isDealing && h('progress'))),
    own.faults.map((text) => text && h('p.said.warning', { role: 'alert' }, text)),
    h('p.hint', t('phoneHint')));
}

/** @type {Panel} */
export const phonePanel = { root, draw, reset: leave };
