// What a neighbour could see at a glance. A player's secrets are off the screen until they ask for them, in the same way for every role.

/** @import { Offer } from './types.js' */

import { h } from './dom.js';
import { icon } from './icons.js';
import { game, guide, seatShown, set, state, ui } from './state.js';
import { t } from './text.js';

/** A cast has no secrets, and neither an onlooker nor a referee has a side. */
const hasSecrets = () => seatShown() > 0 && !game().cast && !state.screen?.game?.view.outcome;

/** Whether the seats are drawn as a bystander would see them. */
export const isVeiled = () => hasSecrets() && !ui.revealed;

/** Whether private news and abilities are hidden too. They are not while everyone guards their screen anyway. */
export const isInTheOpen = () => isVeiled() && !game().secret && !game().phone;

/** Whether a player is choosing in secret. Their screen then has the same shape whatever their role. */
export const isHushed = () => hasSecrets() && game().secret;

/** Whether an action says something of its holder's role, in a phase that is played in the open. @param {string} action */
export const isTelling = (action) => hasSecrets() && !game().secret && Boolean(game().actions[action]?.telling);

/** @param {Offer} offer */
export const isOnShow = (offer) => Boolean(offer.required) || !(isInTheOpen() && isTelling(offer.action.id));

export const toggleSecrets = () => set({ revealed: !ui.revealed, action: null });

export const peekButton = () =>
  hasSecrets() && h('button.round', { id: 'peek', 'aria-label': t('secrets'), 'aria-pressed': ui.revealed, onclick: toggleSecrets }, icon('eye'));

/** Whether this is the first phase or follows a secret one, even after an interrupt, and so is when a player may have private news. */
function isMorning() {
  const before = state.story.filter((line) => line.kind === 'phase').at(-2);
  return !game().secret && (!before || game().morning || guide().secret_phases.includes(before.id));
}

/** The same with its name. Everyone gets it at the same times, with or without anything to see. */
export const peekBar = () =>
  hasSecrets() && isMorning() && !game().phone &&
  h('button.row.peek', { id: 'peek-bar', 'data-means': '', 'aria-pressed': ui.revealed, onclick: toggleSecrets },
    icon('eye'), h('span.grow', t('secrets')), h('b', t(ui.revealed ? 'conceal' : 'show')));
