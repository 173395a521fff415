// The workers that measure. Each runs the whole task, and after every round each gets what all have found.

/** @import { Question, Share } from './types.js' */

import { Engine } from './engine.js';
import { state } from './state.js';

/** More would each take their own memory for little gain. */
const MOST_WORKERS = 12;
/** How long a round may go on after Stop, in milliseconds, before the run is given up with no report. */
const PATIENCE = 3000;

const workers = Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, () => new Engine());

/** It keeps the report of the last run. */
export const [lead] = workers;

export const endRun = () => workers.forEach((worker) => worker.end());

/**
 * @param {Question} question
 * @param {(played: number, games: number) => void} onProgress
 * @returns {{ notes: Promise<string[]>, stop: () => void }} `notes` are there once the lead has the report.
 */
export function startRun(question, onProgress) {
  const files = new Map(state.work?.files);
  /** @type {Map<number, Uint8Array>} */
  const sent = new Map();
  let [isStopped, timer] = [false, 0];
  /** @param {number} place @param {Share} share */
  function take(place, { message, played, games }) {
    if (sent.set(place, message).size < workers.length) return;
    const messages = [...sent].sort(([a], [b]) => a - b).map(([, message]) => message);
    sent.clear();
    workers.forEach((worker) => worker.resume({ messages, isStopped }));
    onProgress(played, games);
  }
  const runs = workers.map((worker, place) =>
    worker.ask('measure', question, { files, crew: { place, size: workers.length, onShare: (share) => take(place, share) } }));
  const notes = Promise.all(runs).then((all) => [...new Set(all.flat())], (error) => {
    // The others would wait for it for ever.
    endRun();
    throw error;
  });
  function stop() {
    isStopped = true;
    timer ||= window.setTimeout(endRun, PATIENCE);
  }
  return { notes: notes.finally(() => clearTimeout(timer)), stop };
}
