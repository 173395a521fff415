// A worker: one copy of the engine, which takes one call at a time.

import start, { Studio } from '../generated/engine.js';

/** @type {Promise<Studio> | undefined} */
let studio;
/** Ends the wait for the other workers of a run. @type {(round: { messages: Uint8Array[], isStopped: boolean }) => void} */
let swapped = () => {};

/** @param {unknown} error */
const crash = (error) => postMessage({ crash: `${error}` });

/** @param {MessageEvent} event */
self.onmessage = async ({ data: { module, call, bytes, place, size, round } }) => {
  if (round) return swapped(round);
  const crew = {
    place,
    size,
    isStopped: false,
    /** @param {Uint8Array} message @param {number} played @param {number} games @returns {Promise<Uint8Array[]>} */
    swap: (message, played, games) => new Promise((resolve) => {
      swapped = ({ messages, isStopped }) => {
        crew.isStopped = isStopped;
        resolve(messages);
      };
      postMessage({ share: { message, played, games } });
    }),
  };
  studio ??= start({ module_or_path: module }).then(() => new Studio());
  postMessage({ reply: await (await studio).call(call, bytes, crew) });
};

// The engine runs outside the promise of its call, so a full memory or stack shows only here.
addEventListener('error', (event) => (event.preventDefault(), crash(event.message)));
addEventListener('unhandledrejection', (event) => (event.preventDefault(), crash(event.reason)));
