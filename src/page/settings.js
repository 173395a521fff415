// The game, the mode and how the bots play. The organiser picks them, and everyone else reads them.

/** @import { Change } from './types.js' */

import { select } from './controls.js';
import { h } from './dom.js';
import { change, intended } from './outbox.js';
import { botCount } from './seating.js';
import { confirmFirst } from './sheets.js';
import { guide, lobby } from './state.js';
import { t } from './text.js';

const POLICIES = /** @type {const} */ (['sensible', 'weak', 'strong', 'blind', 'random']);

/** A change of game or mode starts the set-up afresh, so it asks first if there is any to lose. @param {Change} setting */
function startAfresh(setting) {
  const { custom_roles: hasRoles, options } = lobby();
  const hasRules = 'pack' in setting && options.some((option) => option.edited);
  const proceed = () => {
    // Bots that only fill the table up to a size would go with that size.
    if (botCount()) change({ bot_count: botCount() });
    change(setting);
  };
  if (hasRoles || hasRules) confirmFirst(t('pack' in setting ? 'otherGame' : 'otherMode'), t(hasRules ? 'losesSetup' : 'losesRoles'), proceed);
  else proceed();
}

export function gameMenu() {
  const { pack, packs, pack_names: names } = lobby();
  return select('pack', t('game'), intended('pack') ?? pack, packs.map((id, at) => ({ id, name: names[at] })), (pack) => startAfresh({ pack }));
}

export function modeMenu() {
  const [{ mode }, { modes }] = [lobby(), guide()];
  return mode && modes.length > 1 && select('mode', t('mode'), intended('mode') ?? mode.id, modes, (mode) => startAfresh({ mode }));
}

/** What a mode says of its list does not hold for another. */
export const modeAbout = () => (lobby().custom_roles ? t('ownList') : lobby().mode?.about);

export function policySetting() {
  const { bots } = lobby();
  const policies = POLICIES.map((id) => ({ id: `${id}`, name: t(id) }));
  if (!policies.some(({ id }) => id === bots)) policies.push({ id: bots, name: t('bySide') });
  return h('div.card.row', h('span.grow', t('botStyle')), select('policy', t('botStyle'), intended('bots') ?? bots, policies, (bots) => change({ bots })));
}
