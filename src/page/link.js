// The conversation with the table, over any transport. It reconnects by itself, whatever else goes wrong on the page.

/** @import { Sight } from './state.js' */
/** @import { Changes, Done, Edit, Refused, Update } from './types.js' */

import { blankSight, isTableScreen, state, told } from './state.js';
import { store, stored } from './storage.js';

/** How long a reply or a heartbeat may take before the connection is given up for dead. */
const REPLY_MS = 5000;
const SILENCE_MS = 25000;
const RETRY_MS = 1000;
/** The table takes only so many messages at once, and then one in this time. A long break can leave more to send. */
const BURST = 36;
const SPACING_MS = 105;

/**
 * Opens one connection to a table, which speaks the messages of docs/hosting.md.
 * @callback Transport
 * @param {{ opened: () => void, received: typeof receive, closed: () => void }} events None may come before it returns, or after `close`.
 * @returns {{ send: (message: object) => unknown, close: () => void }}
 */

/**
 * @typedef {object} Listener
 * @property {(isNews: boolean) => void} changed `isNews` if no request of ours can have caused it.
 * @property {() => number[]} unanswered The ids of the moves that may have reached the table.
 * @property {(taken: number[]) => void} rejoined A new connection is ready, and those of them were taken.
 * @property {() => void} badLink The organiser's link that was opened is not this table's.
 */

/** @type {Listener} */
let listener;
/** @type {Transport} */
let transport;
/** @type {ReturnType<Transport>} */
let connection;
/** What to call with each reply, or with null if the connection breaks first. @type {Map<number, (reply: Done | Refused | null) => void>} */
const waiting = new Map();
const identity = { token: stored('token'), organiser: stored('organiser') };
let [watchdog, clockOffset, clockStopped] = [0, 0, 0];
/** The messages that wait for their turn to be sent. @type {object[]} */
const backlog = [];
/** When all those sent so far will have been spaced out. */
let [busyUntil, pacer] = [0, 0];
/** The connection has had no update yet. */
let isNew = true;
let isOpen = false;

/** The game's time, in the server's milliseconds. */
export const now = () => (state.screen?.game?.paused ? clockStopped : performance.now() + clockOffset);

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {Transport} open
 * @param {Listener} callbacks
 */
export function start(open, callbacks) {
  [transport, listener] = [open, callbacks];
  connect();
  // A phone that wakes needs the time again, and its connection may have died unnoticed.
  const wake = () => !document.hidden && state.connected && greet();
  for (const event of ['visibilitychange', 'resume']) document.addEventListener(event, wake);
  for (const event of ['hashchange', 'online']) addEventListener(event, wake);
}

/**
 * Sends a message as it is, and calls back with the reply.
 * @param {{ id: number, do: unknown, phase?: string, for?: number, saw?: object }} message
 * @param {(reply: Done | Refused | null) => void} answer
 */
export function transmit(message, answer) {
  if (!isOpen) return answer(null);
  if (!waiting.size) expectWithin(REPLY_MS);
  waiting.set(message.id, answer);
  backlog.push(message);
  sendBacklog();
}

function sendBacklog() {
  clearTimeout(pacer);
  while (backlog.length && busyUntil - performance.now() < BURST * SPACING_MS) {
    busyUntil = Math.max(busyUntil, performance.now()) + SPACING_MS;
    connection.send(/** @type {object} */ (backlog.shift()));
  }
  if (backlog.length) pacer = setTimeout(sendBacklog, SPACING_MS);
}

/** Says who we are, and in which language. @param {(taken: number[]) => void} [then] */
export function greet(then) {
  const link = new URLSearchParams(location.hash.slice(1)).get('organiser');
  const who = isTableScreen() ? {} : { token: identity.token, organiser: link ?? identity.organiser };
  const hello = { ...who, lang: state.lang, patches: true, offline: true, unanswered: listener.unanswered() };
  transmit({ id: newId(), do: { hello } }, (reply) => {
    if (reply?.type !== 'done') return;
    if (link) tryLink(link);
    then?.(reply.taken ?? []);
  });
}

/** Keeps an organiser's link if the table has just accepted it. @param {string} link */
function tryLink(link) {
  history.replaceState(null, '', location.pathname);
  if (state.screen?.organiser) return store('organiser', (identity.organiser = link));
  listener.badLink();
  greet();
}

/** @param {number} ms */
function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, ms);
}

function connect() {
  const opened = () => {
    isOpen = true;
    greet((taken) => {
      state.connected = true;
      listener.rejoined(taken);
    });
  };
  connection = transport({ opened, received: receive, closed: reconnect });
  isNew = true;
  expectWithin(REPLY_MS);
}

function reconnect() {
  clearTimeout(watchdog);
  setTimeout(connect, RETRY_MS);
  connection.close();
  [state.connected, isOpen, backlog.length] = [false, false, 0];
  const unanswered = [...waiting.values()];
  waiting.clear();
  unanswered.forEach((answer) => answer(null));
  listener.changed(true);
}

/** @param {Update | Done | Refused | { type: 'beat' }} message */
function receive(message) {
  const isReply = message.type === 'done' || message.type === 'refused';
  const answer = isReply ? waiting.get(message.id ?? -1) : undefined;
  if (isReply) waiting.delete(message.id ?? -1);
  expectWithin(waiting.size ? REPLY_MS : SILENCE_MS);
  if (message.type === 'update') update(message);
  if (message.type === 'done' && message.token) store('token', (identity.token = message.token));
  if (isReply) answer?.(message);
}

/** @param {Update} update */
function update({ time, guide, ending, copies = {}, ...changes }) {
  const isNews = isNew || !waiting.size;
  // A new connection is told everything from the start.
  if (isNew) Object.assign(told, { shown: blankSight(), copies: {} });
  takeIn(told.shown, changes);
  Object.entries(copies).forEach(([seat, changes]) => takeIn((told.copies[Number(seat)] ??= blankSight()), changes));
  const seats = told.shown.screen?.game?.phone?.seats;
  told.copies = Object.fromEntries(Object.entries(told.copies).filter(([seat]) => seats && [0, ...seats].includes(Number(seat))));
  state.guide = guide ?? state.guide;
  if (ending !== undefined) state.ending = ending;
  [isNew, clockStopped, clockOffset] = [false, time, time - performance.now()];
  listener.changed(isNews);
}

/**
 * @param {Sight} sight
 * @param {Changes} changes
 */
function takeIn(sight, { screen, patch, ahead, story }) {
  if (story) sight.story = sight.story.slice(0, story.keep).concat(story.add);
  sight.screen = screen ?? sight.screen;
  Object.assign(sight.ahead, ahead);
  patch?.forEach((step) => edit(/** @type {object} */ (sight.screen), step));
}

/**
 * Makes one step of a JSON Patch. Our keys need no escapes.
 * @param {object} screen
 * @param {Edit} edit
 */
function edit(screen, { op, path, value }) {
  const keys = path.split('/').slice(1);
  const last = keys.pop() ?? '';
  const parent = keys.reduce((inside, key) => Reflect.get(inside, key), screen);
  if (Array.isArray(parent)) parent.splice(Number(last), op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [value]));
  else if (op === 'remove') Reflect.deleteProperty(parent, last);
  else Reflect.set(parent, last, value);
}
