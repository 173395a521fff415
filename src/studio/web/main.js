// The studio. Its address says what is open: a piece of work, a pack in a link, or else the first screen.

import { h, patch } from '../../page/dom.js';
import { check, drawDesk, sitAt } from './desk.js';
import { attempt } from './parts.js';
import { drawStart, openZip, readLists } from './start.js';
import { state } from './state.js';
import { zipIn } from './takeaway.js';
import { t } from './text.js';
import { Work } from './work.js';

const [banner, start, desk] = ['banner', 'start', 'desk'].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

state.redraw = () => {
  if (document.documentElement.lang !== state.lang) {
    document.documentElement.lang = state.lang;
    attempt(state.work ? check : readLists);
  }
  document.title = `${state.outline ? `${state.outline.name} · ` : ''}${t('studio')}`;
  patch(banner, state.unkept && h('p', t('unkept', state.unkept)));
  [start.hidden, desk.hidden] = [Boolean(state.work), !state.work];
  if (state.work) drawDesk();
  else drawStart();
};

async function follow() {
  const [id, zip] = [location.hash.match(/^#work=(\d+)$/)?.[1], zipIn(location.hash)];
  await sitAt((id && (await Work.open(id))) || null);
  if (state.work) return;
  await readLists();
  if (zip) await openZip(zip, true);
}

document.documentElement.lang = state.lang;
addEventListener('hashchange', () => attempt(follow));
attempt(follow);
