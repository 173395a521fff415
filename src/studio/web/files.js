// The files of the work and of the games under it. An edit to a built-in file makes a copy that takes its place.

/** @import { Panel } from './types.js' */

import { h, patch } from '../../page/dom.js';
import { focusEditor, forgetFiles, showFile, view } from './editor.js';
import { desk } from './engine.js';
import { askText, attempt, button, input, show } from './parts.js';
import { set, state, work } from './state.js';
import { t } from './text.js';

const [tree, bar] = [h('nav.tree'), h('div.row.file-bar')];
const root = h('div.files', tree, h('div.sheet', bar, view.dom));

/** `builtIn` is the open file's text as it was shipped, if it was. */
const blank = () => ({ path: '', builtIn: /** @type {string | null} */ (null), search: '', isOpening: false });
let own = blank();

/** @param {string} path */
async function load(path) {
  own.isOpening = true;
  const builtIn = await desk.ask('builtIn', { path });
  Object.assign(own, { path, builtIn, isOpening: false });
}

/** @param {string} path @param {number} [offset] */
export async function openFile(path, offset) {
  await load(path);
  set({ left: 'files' });
  focusEditor(offset);
}

async function newFile() {
  const path = await askText(t('newFile'), t('newFileAbout', work().pack), `rules/${work().pack}/${t('newFileName')}.rhai`);
  if (!path) return;
  if (!/^([^./\\:#~][^/\\:]*\/)*[^./\\:#~][^/\\:]*$/.test(path)) throw new Error(t('badPath', path));
  const clashes = (/** @type {string} */ other) => `${other}/`.toLowerCase().startsWith(`${path}/`.toLowerCase()) || path.startsWith(`${other}/`);
  if ([...work().files.keys(), ...state.paths].some(clashes)) throw new Error(t('pathTaken', path));
  work().write(path, '');
  await openFile(path);
}

async function remove() {
  const [{ path, builtIn }, verb] = [own, t(own.builtIn === null ? 'delete' : 'restore')];
  if (await show(verb, h('p', t(builtIn === null ? 'deleteFileAbout' : 'restoreAbout', path)), verb)) work().write(path, undefined);
}

/** Files under a heading for each folder. @param {string[]} paths */
const listed = (paths) =>
  [...Map.groupBy(paths.toSorted(), (path) => path.slice(0, path.lastIndexOf('/') + 1))].sort().map(([folder, files]) => [
    h('h3', folder),
    files.map((path) => h('button.file', {
      'data-path': path,
      'aria-current': path === own.path,
      class: state.faults.find(({ place }) => place?.path === path)?.severity,
      onclick: () => attempt(() => openFile(path)),
    }, path.slice(folder.length))),
  ]);

function draw() {
  const { files, pack, revision } = work();
  const text = files.get(own.path) ?? own.builtIn;
  const first = [`content/${pack}/pack.toml`, ...files.keys()].find((path) => files.has(path) || state.paths.includes(path));
  if (text === null && first && !own.isOpening) attempt(() => load(first).then(state.redraw));

  const isFound = (/** @type {string} */ path) => path.includes(own.search.trim().toLowerCase());
  const shipped = Map.groupBy(state.paths.filter((path) => !files.has(path) && isFound(path)), (path) => path.split('/')[1]);
  const search = (/** @type {string} */ text) => ((own.search = text), draw());
  patch(tree,
    input('find-file', own.search, search, { type: 'search', placeholder: t('findFile'), 'aria-label': t('findFile') }),
    h('div', h('h2', t('yourFiles')), listed([...files.keys()].filter(isFound)), button('new-file', `+ ${t('newFile')}`, newFile, { class: 'link' })),
    [...shipped].map(([game, paths]) => h('details', { open: Boolean(own.search) }, h('summary', t('filesOf', game)), listed(paths))));

  const { path, builtIn } = own;
  const isOurs = files.has(path);
  patch(bar, h('b.grow', { id: 'open-path' }, text !== null && path),
    builtIn !== null && h('small', t(isOurs ? 'yourCopy' : 'builtIn')),
    isOurs && button('remove-file', t(builtIn === null ? 'delete' : 'restore'), remove, { class: 'link' }));
  view.dom.hidden = text === null;
  const edit = (/** @type {string} */ edited) => work().write(path, edited === builtIn ? undefined : edited);
  if (text !== null) showFile(path, text, state.checked === revision ? state.faults : null, edit);
}

/** @type {Panel} */
export const filesPanel = {
  root,
  draw,
  reset() {
    own = blank();
    forgetFiles();
  },
};
