// Ways into a game: a name, an open seat, a friend's phone, and the invitations.

/** @import { Draft } from './storage.js' */
/** @import { Member } from './types.js' */

import { h } from './dom.js';
import { draftForm, dropDraft } from './drafts.js';
import { request } from './outbox.js';
import { invitation, joinInvitation } from './parts.js';
import { closeSheet, confirmFirst, openSheet, sheet } from './sheets.js';
import { guide, isSeated, screen } from './state.js';
import { t } from './text.js';

const NAME_CHARS = 40;

let isJoining = false;

/** @param {string} name */
async function join(name) {
  if (isJoining) return false;
  const isTaken = screen().members.some((member) => !member.open && member.name.toLowerCase() === name.trim().toLowerCase());
  isJoining = true;
  const done = await request({ join: name }, { advice: isTaken ? t('nameTaken') : '' });
  isJoining = false;
  if (done) closeSheet();
  return Boolean(done);
}

/** @param {'join' | 'guest'} id */
function nameForm(id) {
  const field = { placeholder: t(id === 'join' ? 'yourName' : 'theirName'), maxlength: NAME_CHARS, autocapitalize: 'words', autofocus: id === 'guest' };
  const submit = async (/** @type {Draft} */ { text }) => (await join(text)) && dropDraft(id);
  return draftForm({ id, key: id, label: '', field, button: h('button.primary', { id: `${id}-send` }, t(id === 'join' ? 'join' : 'add')), submit });
}

/** A button for each seat that is waiting for its player. */
export function openSeats() {
  const chip = (/** @type {Member} */ { name }) => {
    const onclick = () => (screen().game ? confirmFirst(t('iAm', name), t('takeSeatAbout', name), () => join(name)) : join(name));
    return h('button.chip.open-seat', { onclick }, t('iAm', name));
  };
  const open = screen().members.filter((member) => member.open);
  return open.length > 0 && !screen().game?.referee && h('div.chips', open.map(chip));
}

export const joinSection = () => h('section', { id: 'joining' }, nameForm('join'), openSeats());

/** Seats someone else on this phone: anyone in the lobby, and in a game whoever has lost their own. */
export function shareButton() {
  const draw = () => sheet(t('share'), h('p.faint', t('shareAbout')), screen().lobby ? nameForm('guest') : openSeats() || h('p', t('noOpenSeats')), screen().lobby && openSeats());
  return h('button.chip.share', { id: 'share', 'aria-label': t('share'), onclick: () => openSheet(draw, { stays: true }) }, `+ ${t('shareBriefly')}`);
}

export const tableScreenLink = () => h('a.quiet', { id: 'table-screen', href: '#table', target: isSeated() || screen().organiser ? '_blank' : null }, t('tableScreen'));

export const watcherNote = () => [h('p.faint.small.hint', t('watching'), ' ', !screen().organiser && t('lostSeat')), openSeats(), tableScreenLink()];

export const inviteCard = () => h('section.card', { id: 'invite' }, joinInvitation(), tableScreenLink());

export const inviteButton = () => h('button', { id: 'show-invite', onclick: () => openSheet(() => sheet(t('invite'), joinInvitation())) }, t('invite'));

/** The organiser's own link, for them alone. */
export function otherDevice() {
  const own = guide().organiser_invite;
  return own && h('details.card', { id: 'other-device' }, h('summary', t('otherDevice')), invitation(own, t('keepSecret')));
}
