// Moves and requests. A move waits here until the table has answered it, across a break or a reload.
// Whatever is not taken is reported.

/** @import { Moment } from './state.js' */
/** @import { Draft } from './storage.js' */
/** @import { Change, Choice, Done } from './types.js' */

import { newId, transmit } from './link.js';
import { notify } from './notices.js';
import { isTableScreen, state, ui } from './state.js';
import { keepMemory, memory, store, storedJson } from './storage.js';
import { capital, t } from './text.js';

/**
 * @typedef {object} Move
 * @property {unknown} do
 * @property {string} label It in words, for saying that it was not taken.
 * @property {string} [slot] The slot whose choice it replaces or takes back.
 * @property {Choice} [choice] What the slot then holds.
 * @property {string} [channel] Where it is to be heard.
 * @property {[string, Draft]} [draft] Where its text goes back to if it is not taken.
 */

/** @typedef {Move & Moment & { id: number, wasSent: boolean }} Queued */

const BRIEF_MS = 400;

/** @type {Queued[]} */
let moves = isTableScreen() ? [] : storedJson('moves', []);
/** The lobby's changes that have had no reply. @type {Change[]} */
export const changesUnderWay = [];

/** @returns {Moment} */
export function moment() {
  const game = state.screen?.game;
  return { game: game?.id ?? '', phase: game?.phase ?? '', seat: game?.view.me ?? 0 };
}

/**
 * @param {Moment} one
 * @param {Moment} other
 */
const isSameTurn = (one, other) => one.phase === other.phase && one.seat === other.seat;

/** @param {Move} move */
export const isReadiness = (move) => move.do === 'ready' || move.do === 'unready';

/** The moves that have had no reply, of the seat and the phase on the screen. */
export const movesUnderWay = () => moves.filter((move) => isSameTurn(move, moment()));

/**
 * The seats that have put a shared phone down in one of the two ways, with no reply yet.
 * @param {string} phase
 * @param {'ready' | 'hide'} command
 */
export const seatsLeaving = (phase, command) => moves.filter((move) => move.phase === phase && move.do === command).map((move) => move.seat);

export const unanswered = () => moves.filter((move) => move.wasSent).map((move) => move.id);

/** @param {Queued[]} left */
function keep(left) {
  moves = left;
  if (!isTableScreen()) store('moves', JSON.stringify(moves));
  ui.redraw();
}

/** @param {Move} move */
export function play(move, began = moment()) {
  const queued = { ...move, ...began, id: newId(), wasSent: state.connected };
  // One that was sent may still arrive, so it is sent again in its place in the order. The table knows it by its id.
  keep([...moves.filter((old) => old.wasSent || !isSameTurn(old, began) || !move.slot || old.slot !== move.slot), queued]);
  if (state.connected) send(queued);
}

/** Sends what is left after a break. @param {number[]} taken */
export function resend(taken) {
  const left = moves.filter(({ id, game }) => !taken.includes(id) && game === moment().game);
  // "Ready" may end the phase, so only a player's last word on that counts, and it goes after their choices.
  const lastWords = left.filter((move) => move === left.findLast((other) => isReadiness(other) && isSameTurn(other, move)));
  keep([...left.filter((move) => !isReadiness(move)), ...lastWords].map((move) => ({ ...move, wasSent: true })));
  moves.forEach(send);
}

/** @param {Queued} move */
function send(move) {
  // A seat's move counts even if a shared phone has since gone on to the next player.
  const sender = move.seat ? { for: move.seat, saw: { channel: move.channel } } : { saw: { seat: 0 } };
  transmit({ id: move.id, phase: move.phase, do: move.do, ...sender }, (reply) => {
    if (!reply) return;
    const isMoot = reply.type === 'refused' && (reply.reason === 'repeated' || move.do === 'hide' || (reply.reason === 'late' && move.do === 'ready'));
    if (reply.type === 'refused' && !isMoot) giveBack(move, reply.text);
    keep(moves.filter(({ id }) => id !== move.id));
  });
}

/**
 * @param {Queued} move
 * @param {string} reason
 */
function giveBack({ id, draft, label, seat }, reason) {
  if (draft) {
    const [key, lost] = draft;
    // Lines add up, but of a text that is edited only the newest counts.
    if (!lost.isEdit) memory.drafts[key] = { ...lost, text: `${lost.text} ${memory.drafts[key]?.text ?? ''}`.trim() };
    else if (moves.findLast((move) => move.draft?.[0] === key)?.id === id) memory.drafts[key] ??= lost;
    keepMemory();
  }
  notify(`${t(draft ? 'notSent' : 'notTaken', label)} ${capital(reason)}`, seat);
}

/**
 * Asks for something that is no use later, and so is not kept.
 * @param {unknown} command
 * @param {{ began?: Moment, advice?: string, isPrivate?: boolean }} [options] `advice` goes after a refusal.
 * @returns {Promise<Done | null>} Null unless it was done.
 */
export function request(command, { began = moment(), advice = '', isPrivate } = {}) {
  return new Promise((resolve) => {
    /** @param {string} text */
    const fail = (text) => {
      resolve(null);
      notify(text, isPrivate ? began.seat : 0);
    };
    if (!state.connected) return fail(t('noConnection'));
    transmit({ id: newId(), phase: began.phase || undefined, for: (isPrivate && began.seat) || undefined, do: command }, (reply) =>
      reply?.type === 'done' ? resolve(reply) : fail(reply ? `${capital(reply.text)} ${advice}`.trim() : t('connectionBroke')));
  });
}

/**
 * Asks for something that can be done without. It soon gives up, and reports nothing.
 * @param {unknown} command
 * @param {Moment} began
 * @returns {Promise<Done | null>}
 */
export const askBriefly = (command, began) => new Promise((resolve) => {
  if (!state.connected) return resolve(null);
  setTimeout(() => resolve(null), BRIEF_MS);
  transmit({ id: newId(), phase: began.phase, for: began.seat || undefined, do: command }, (reply) => resolve(reply?.type === 'done' ? reply : null));
});

/** @param {unknown} order */
export const organise = (order, began = moment()) => request({ organise: order }, { began });

/** Changes the lobby's set-up. Until the reply, the page shows it as made, so that quick taps add up. @param {Change} setting */
export async function change(setting) {
  changesUnderWay.push(setting);
  ui.redraw();
  await organise({ change: setting });
  changesUnderWay.splice(changesUnderWay.indexOf(setting), 1);
  ui.redraw();
}

/**
 * A setting as it will be once the table has heard, if a change to it is on its way.
 * @template {keyof Change} K
 * @param {K} key
 */
export const intended = (key) => changesUnderWay.findLast((setting) => key in setting)?.[key];
