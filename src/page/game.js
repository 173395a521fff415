// The frame around a game: the phase's heading, the tabs and the main button.

import { myChoices, tableOffers } from './aiming.js';
import { briefingScreen, rolePanel } from './card.js';
import { composer, storyPanel } from './chat.js';
import { banner, passingNote } from './clock.js';
import { coverScreen, holderButtons } from './cover.js';
import { isHushed, isVeiled } from './discretion.js';
import { h } from './dom.js';
import { icon } from './icons.js';
import { unread } from './news.js';
import { organisePanel } from './organise.js';
import { padPanel } from './pad.js';
import { LINE_BREAK } from './parts.js';
import { isReady, readyButton, waitingNote } from './ready.js';
import { game, isCovered, screen, set, ui } from './state.js';
import { tablePanel } from './table.js';
import { t } from './text.js';

const PANELS = { table: tablePanel, chat: storyPanel, role: rolePanel, organise: organisePanel };

export function gameScreen() {
  if (isCovered()) return coverScreen();
  if (game().briefing) return briefingScreen();
  if (ui.pad) return [banner(), h('main', { id: 'panel-pad' }, padPanel())];
  const isHeld = game().phone !== null && game().view.me !== null;
  return [
    banner(),
    h('main', { id: `panel-${ui.tab}` }, PANELS[ui.tab]()),
    h('footer.dock', { id: 'dock' }, ui.tab === 'chat' ? composer() : [passingNote(), ticker(), !isHeld && mainButton()], isHeld && holderButtons(), tabs()),
  ];
}

function mainButton() {
  const { view, secret, phone, awaited, choosing, cast, ends_on_choice: endsOnChoice, shows_pass: showsPass } = game();
  const mustChoose = view.offers.some((offer) => offer.required && offer.awaited && !myChoices().some(({ slot }) => slot === offer.slot));
  // In secret, the button is there for every role.
  if (awaited && isHushed()) return isReady() ? waitingNote(!endsOnChoice) : readyButton(t('ready'), { refusal: ui.asking ? t('mustFinish') : mustChoose && t('mustChoose') });
  if (!awaited || mustChoose) return null;
  if (endsOnChoice) {
    const isAsked = cast ? choosing.includes(view.me ?? 0) : view.offers.some((offer) => offer.awaited);
    return showsPass && isAsked && readyButton(t('skipTurn'), { isQuiet: true, warning: t('skipTurnAbout') });
  }
  if (isReady()) return waitingNote(true);
  if (phone) return readyButton(t('allReady'), { warning: t('allReadyAbout') });
  // The button steps back while there is something to choose, unless that is a secret.
  return readyButton(t('ready'), { isQuiet: !secret && tableOffers().some((offer) => !offer.optional) && !myChoices().length });
}

/** The newest line that has not been read. */
function ticker() {
  // In a secret phase, only some roles are told anything.
  const line = unread().findLast(({ secret }) => !(secret && isVeiled() && isHushed()));
  if (!line) return null;
  const isHidden = line.secret && isVeiled();
  return h('button.ticker', { id: 'ticker', class: line.secret && 'secret', 'data-harmless': !isHidden, onclick: () => set({ tab: 'chat', revealed: Boolean(line.secret) }) },
    h('span.brief', isHidden ? t('privateLine') : line.text.replaceAll(LINE_BREAK, ' ')));
}

function tabs() {
  // A count of secret lines would show a neighbour who has partners.
  const count = unread().filter((line) => !(line.secret && isVeiled())).length;
  const tab = (/** @type {typeof ui.tab} */ name) =>
    h('button', { id: `tab-${name}`, 'aria-current': ui.tab === name, 'data-harmless': true, onclick: () => set({ tab: name, revealed: false }) },
      icon(name), t(name === 'chat' && !game().talk ? 'story' : name),
      name === 'chat' && count > 0 && h('span.badge', { 'aria-label': t('unread', count) }, count));
  return h('nav', { id: 'tabs' }, tab('table'), tab('chat'), tab('role'), screen().organiser && tab('organise'));
}
