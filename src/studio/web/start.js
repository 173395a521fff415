// The first screen: a game to start from, earlier work, or someone else's pack. Each of those is a new piece of work.

/** @import { Entry } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { packsIn } from './desk.js';
import { desk } from './engine.js';
import { askText, button, fileButton, show } from './parts.js';
import { state } from './state.js';
import { zipIn } from './takeaway.js';
import { languageButton, t } from './text.js';
import { Work } from './work.js';

const root = /** @type {HTMLElement} */ (document.getElementById('start'));

/** @type {Entry[]} */
let games = [];
/** @type {{ id: string, pack: string, changed: number }[]} */
let works = [];

export async function readLists() {
  [games, works] = await Promise.all([desk.ask('games', {}), Work.all()]);
  state.redraw();
}

/** @param {string} pack @param {Map<string, string>} files */
async function begin(pack, files) {
  const { id } = await Work.create(pack, files);
  // A link leaves no step in the history, or going back would open it again.
  location[zipIn(location.hash) ? 'replace' : 'assign'](`#work=${id}`);
}

/** @param {Entry} [game] With none, a small game of its own. */
async function startFrom(game) {
  const files = new Map();
  await desk.ask('newPack', { name: game ? t('myGame', game.name.replaceAll(',', '')) : t('myOwn'), from: game?.id }, { files });
  await begin(packsIn(files, [])[0], files);
}

/** @param {Uint8Array} bytes @param {boolean} [isLink] */
export async function openZip(bytes, isLink = false) {
  const [{ files: texts, left }, shipped] = await Promise.all([desk.ask('unzip', { isLink }, { bytes }), desk.ask('games', {})]);
  const files = new Map(Object.entries(texts));
  const [pack] = packsIn(files, shipped.map(({ id }) => id));
  if (!pack) throw new Error(t('noPackInZip'));
  if (left.length) await show(t('leftOut'), h('p.said', left.join('\n')));
  await begin(pack, files);
}

async function openLink() {
  const link = await askText(t('openLink'), t('pasteLink'), '');
  const bytes = zipIn(link);
  if (link && !bytes) throw new Error(t('notALink'));
  if (bytes) await openZip(bytes, true);
}

/** @param {typeof works[number]} work */
function earlier({ id, pack, changed }) {
  const remove = async () => (await show(t('delete'), h('p', t('deleteWorkAbout', pack)), t('delete'))) && Work.remove(id).then(readLists);
  return h('li.row', h('a.grow', { href: `#work=${id}` }, h('b', pack), h('small', new Date(changed).toLocaleString(state.lang))),
    button(`delete-${id}`, t('delete'), remove, { class: 'link', 'aria-label': `${t('delete')}: ${pack}` }));
}

export function drawStart() {
  if (!games.length) return;
  const card = (/** @type {Entry} */ { id, name, about }, /** @type {() => unknown} */ action) =>
    button(`from-${id}`, [h('b', name), h('small', about)], action, { class: 'game' });
  patch(root,
    h('header', languageButton(), h('h1', t('studio')), h('p', t('pitch'))),
    h('main',
      h('h2', t('startFrom')),
      h('div.games', games.map((game) => card(game, () => startFrom(game))), card({ id: 'nothing', name: t('blank'), about: t('blankAbout') }, () => startFrom())),
      works.length > 0 && [h('h2', t('yourWork')), h('ul.card', { id: 'works' }, works.map(earlier))],
      h('h2', t('someoneElses')),
      h('div.row', fileButton('open-zip', t('openZip'), '.zip', openZip), button('open-link', t('openLink'), openLink))));
}
