// Calls the engine in a worker. A worker that crashes is replaced at the next call, and the page goes on.

/** @import { Requests, Share } from './types.js' */

import { state } from './state.js';
import { t } from './text.js';

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

const script = URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
/** It is compiled once for all workers. */
const compiled = (async () => {
  const packed = new Blob([fromBase64(document.getElementById('engine')?.textContent ?? '')]);
  return WebAssembly.compile(await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
})();

/** A call whose worker was ended on purpose. Nobody need be told. */
export class Ended extends Error {}

/**
 * @typedef {object} Extras
 * @property {Uint8Array} [bytes]
 * @property {Map<string, string>} [files] They stand in for the work's files, and get what the call writes.
 * @property {{ place: number, size: number, onShare: (share: Share) => void }} [crew]
 */

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** The files as the worker has them. @type {Map<string, string>} */
  #known = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Fails the call under way. @type {(error: Error) => void} */
  #fail = () => {};
  /** How often it has been ended. Calls from before that are dropped. */
  #era = 0;
  onCrash = () => {};

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} request
   * @param {Extras} [extras]
   * @returns {Promise<Requests[Name][1]>}
   */
  ask(name, request, extras = {}) {
    const era = this.#era;
    const answer = this.#queue.then(() => compiled).then((module) => {
      if (era !== this.#era) throw new Ended();
      return this.#call(module, { do: name, ...request }, extras);
    });
    this.#queue = answer.catch(() => {});
    return /** @type {Promise<Requests[Name][1]>} */ (answer);
  }

  /** Gives a worker that waits in a run what all have sent. @param {{ messages: Uint8Array[], isStopped: boolean }} round */
  resume(round) {
    this.#worker?.postMessage({ round });
  }

  end() {
    this.#era += 1;
    this.#drop(new Ended());
  }

  /** @param {Error} why */
  #drop(why) {
    this.#worker?.terminate();
    [this.#worker, this.#known] = [undefined, new Map()];
    this.#fail(why);
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {object} request
   * @param {Extras} extras
   */
  #call(module, request, { bytes = new Uint8Array(), files: given, crew }) {
    const [{ work, lang }, worker] = [state, (this.#worker ??= new Worker(script))];
    const now = new Map(given ?? work?.files);
    const changed = [...new Set([...now.keys(), ...this.#known.keys()])].filter((path) => now.get(path) !== this.#known.get(path));
    // Half of a surrogate pair, which a paste can leave, is no text to the engine.
    const call = JSON.stringify({ lang, pack: work?.pack ?? '', request, files: Object.fromEntries(changed.map((path) => [path, now.get(path) ?? null])) },
      (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
    this.#known = now;
    worker.postMessage({ module, call, bytes, place: crew?.place ?? 0, size: crew?.size ?? 1 });

    return new Promise((resolve, reject) => {
      this.#fail = reject;
      const crashed = (/** @type {string} */ cause) => {
        this.#drop(new Error(t('crashed', cause)));
        this.onCrash();
      };
      worker.onerror = (event) => crashed(event.message);
      worker.onmessage = ({ data: { share, crash, reply } }) => {
        if (share) return crew?.onShare(share);
        if (crash) return crashed(crash);
        const { value, error, written } = JSON.parse(reply);
        for (const [path, text] of Object.entries(written)) {
          if (text === null) continue;
          now.set(path, text);
          if (given) given.set(path, text);
          else work?.write(path, text);
        }
        if (error === null) resolve(value);
        else reject(new Error(error));
      };
    });
  }
}

/** The one that checks, completes, writes files and runs the playtest. */
export const desk = new Engine();
