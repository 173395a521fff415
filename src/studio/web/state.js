// What every part of the page shares.

/** @import { Entry, Fault, Outline } from './types.js' */
/** @import { Work } from './work.js' */

import { stored } from '../../page/storage.js';

/** All that belongs to one piece of work. */
export const freshDesk = () => ({
  /** The pack as it last loaded. */
  outline: /** @type {Outline | null} */ (null),
  /** The built-in game that it comes from. */
  base: /** @type {Entry | null} */ (null),
  /** The files of the pack and of those that it extends. */
  paths: /** @type {string[]} */ ([]),
  faults: /** @type {Fault[]} */ ([]),
  /** The revision of the work that those are of. */
  checked: -1,
  left: /** @type {'rules' | 'add' | 'files'} */ ('rules'),
  right: /** @type {'measure' | 'playtest' | 'scenarios' | 'phone'} */ ('measure'),
  /** What games are set up from, on any tab. An empty text leaves it to the pack. */
  table: { mode: '', players: '', include: '' },
});

export const state = {
  lang: (stored('studio-lang') ?? navigator.language).startsWith('es') ? 'es' : 'en',
  work: /** @type {Work | null} */ (null),
  /** Why the browser does not keep the work, if it does not. */
  unkept: '',
  ...freshDesk(),
  redraw() {},
};

/** @param {Partial<typeof state>} changes */
export function set(changes) {
  Object.assign(state, changes);
  state.redraw();
}

/** For the desk, which is drawn only while a piece of work is open. */
export const work = () => /** @type {Work} */ (state.work);
