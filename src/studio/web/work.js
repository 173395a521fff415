// A piece of work: a folder's worth of files, kept in the browser as they change.

import { openDB } from 'idb';
import { set, state } from './state.js';

/** @typedef {{ id: string, pack: string, changed: number, files: Map<string, string> }} Kept */

/** The folder for a text that another tab kept while this one was changing the same file. */
const RIVALS = 'other-tab';

const database = (async () => openDB('moonrule-studio', 1, {
  upgrade(opened) {
    opened.createObjectStore('works', { keyPath: 'id' });
    opened.createObjectStore('playtests');
  },
}))();
const tabs = new BroadcastChannel('moonrule-studio');

/** Those that this page has opened. With no storage they are nowhere else. @type {Map<string, Work>} */
const opened = new Map();

/**
 * Uses the browser's storage. If that fails, the page says so and goes on.
 * @template T
 * @param {(storage: Awaited<typeof database>) => Promise<T>} use
 */
const withStorage = (use) => database.then(use).catch((error) => set({ unkept: `${error?.message || error}` }));

export class Work {
  /** It goes up with each change. */
  revision = 0;
  onChange = () => {};
  /** The files as this tab last found or left them in storage. */
  #kept;
  #keptRevision = 0;
  /** @type {Promise<unknown>} */
  #syncing = Promise.resolve();
  #isDue = false;

  /** @param {Kept} kept */
  constructor({ id, pack, changed, files }) {
    this.id = id;
    this.pack = pack;
    this.changed = changed;
    this.files = files;
    this.#kept = new Map(files);
    opened.set(id, this);
  }

  /** @param {string} pack @param {Map<string, string>} files */
  static async create(pack, files) {
    const work = new Work({ id: crypto.getRandomValues(new Uint32Array(2)).join(''), pack, changed: Date.now(), files });
    work.revision = 1;
    await work.sync();
    return work;
  }

  /** The latest first. */
  static async all() {
    const kept = /** @type {Kept[]} */ ((await withStorage((storage) => storage.getAll('works'))) ?? []);
    const unkept = [...opened.values()].filter((work) => !work.isKept);
    return [...new Map([...kept, ...unkept].map((it) => [it.id, it])).values()].sort((a, b) => b.changed - a.changed);
  }

  /** @param {string} id */
  static async open(id) {
    await opened.get(id)?.sync();
    const kept = opened.has(id) ? null : await withStorage((storage) => storage.get('works', id));
    return kept ? new Work(kept) : opened.get(id);
  }

  /** @param {string} id */
  static async remove(id) {
    opened.delete(id);
    await withStorage((storage) => Promise.all([storage.delete('works', id), storage.delete('playtests', id)]));
  }

  get isKept() {
    return this.#keptRevision === this.revision;
  }

  /** @param {string} path @param {string | undefined} text With none, the file is removed. */
  write(path, text) {
    if (text === this.files.get(path)) return;
    this.#put(path, text);
    this.touch();
  }

  touch() {
    [this.revision, this.changed] = [this.revision + 1, Date.now()];
    this.sync();
    this.onChange();
  }

  /** @param {string} path @param {string | undefined} text */
  #put(path, text) {
    if (text === undefined) this.files.delete(path);
    else this.files.set(path, text);
  }

  /** Keeps this tab's changes, and takes in any other's. */
  sync() {
    if (this.#isDue) return this.#syncing;
    this.#isDue = true;
    return (this.#syncing = this.#syncing.then(() => {
      this.#isDue = false;
      return withStorage((storage) => this.#exchange(storage));
    }));
  }

  /** @param {Awaited<typeof database>} storage */
  async #exchange(storage) {
    const { store, done } = storage.transaction('works', 'readwrite', { durability: 'strict' });
    const theirs = /** @type {Kept | undefined} */ (await store.get(this.id));
    const hasChanges = !this.isKept;
    if (theirs && this.#takeIn(theirs.files)) {
      this.revision += 1;
      this.onChange();
    }
    const [{ id, pack, changed, revision }, files] = [this, new Map(this.files)];
    await Promise.all([hasChanges && store.put({ id, pack, changed, files }), done]);
    [this.#kept, this.#keptRevision] = [files, revision];
    if (hasChanges) tabs.postMessage(id);
    set({ unkept: hasChanges ? '' : state.unkept });
  }

  /** Gives whether another tab had changed anything. @param {Map<string, string>} files */
  #takeIn(files) {
    const paths = [...new Set([...files.keys(), ...this.#kept.keys()])];
    const changed = paths.filter((path) => files.get(path) !== this.#kept.get(path) && files.get(path) !== this.files.get(path));
    for (const path of changed) {
      const isOursToo = this.files.get(path) !== this.#kept.get(path);
      this.#put(isOursToo ? `${RIVALS}/${Date.now()}/${path}` : path, files.get(path));
    }
    this.#kept = files;
    return changed.length > 0;
  }

  /** @param {string} save */
  keepPlaytest(save) {
    withStorage((storage) => storage.put('playtests', save, this.id));
  }

  /** @returns {Promise<string | void>} */
  playtest() {
    return withStorage((storage) => storage.get('playtests', this.id));
  }
}

tabs.addEventListener('message', ({ data: id }) => opened.get(id)?.sync());
addEventListener('focus', () => state.work?.sync());
addEventListener('beforeunload', (event) => [...opened.values()].every((work) => work.isKept) || event.preventDefault());
