// Sound and vibration. They follow only what the whole table knows, so every player's phone gives the same ones at the same time.

/** @import { Line } from './types.js' */

import { yesOrNo } from './controls.js';
import { h } from './dom.js';
import { quietNight } from './news.js';
import { LINE_BREAK, section } from './parts.js';
import { isTableScreen, state, ui } from './state.js';
import { store, storedJson } from './storage.js';
import { t } from './text.js';

// A laptop has the function too, and nothing to shake.
const canVibrate = 'vibrate' in navigator && matchMedia('(pointer: coarse)').matches;
const canSpeak = 'speechSynthesis' in window;
/** The table's screen has settings of its own, even in a player's browser. */
const storeKey = () => (isTableScreen() ? 'table-signals' : 'signals');
/** @type {Record<string, { vibrate: boolean, chime: boolean, speak: boolean }>} */
const settings = {};
const buzzes = () => canVibrate && !isTableScreen();
const wanted = () => (settings[storeKey()] ??= storedJson(storeKey(), { vibrate: buzzes(), chime: !buzzes(), speak: false }));

/** @type {AudioContext | undefined} */
let audio;
/** What was last signalled and spoken of. @type {{ game: string, cue: string, ruling: string, lines: number } | null} */
let last = null;

// A browser allows sound only once it has been touched.
let wasTouched = false;
addEventListener('click', () => {
  if (wanted().chime && 'AudioContext' in window) (audio ??= new AudioContext()).resume();
  wasTouched = true;
}, { capture: true });

function chime() {
  [660, 880].forEach((frequency, at) => {
    if (!audio) return;
    const [tone, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + at * 0.16];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

/** @param {string} text */
function say(text) {
  if (wanted().speak && canSpeak) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text.replaceAll(LINE_BREAK, '. ')), { lang: state.lang }));
}

/** Announcements, without what players and bots say to each other. @param {Line} line */
const isAnnounced = ({ kind, id, secret }) => !secret && kind !== 'chat' && id !== ':ballot' && id !== 'argue';

/** Signals a new phase, and reads out any new announcements. */
export function signal() {
  const game = state.screen?.game;
  if (!game || game.briefing) return (last = { game: game?.id ?? '', cue: '', ruling: '', lines: 0 });
  const lines = state.story.filter(isAnnounced);
  const [before, cue] = [last?.game === game.id ? last : null, game.view.outcome ? 'over' : game.cue];
  // The referee has no side to give away, and the whole table waits for them.
  const ruling = game.referee && game.view.offers.length ? `${game.phase} ${game.view.offers[0].action.name}` : '';
  last = { game: game.id, cue, ruling, lines: lines.length };
  if (!before) return;
  const isDue = cue !== before.cue || (ruling && ruling !== before.ruling);
  if (isDue && wanted().vibrate && canVibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(250);
  if (isDue && wanted().chime) chime();
  const fresh = lines.slice(before.lines);
  const quiet = fresh.some((line) => line.kind === 'phase') && quietNight(lines);
  const why = cue !== before.cue && game.view.outcome?.why;
  [quiet, ...fresh.map((line) => line.text), why].forEach((text) => text && say(text));
}

/** @param {'vibrate' | 'chime' | 'speak'} kind */
function setting(kind) {
  const pick = (/** @type {boolean} */ isOn) => {
    wanted()[kind] = isOn;
    store(storeKey(), JSON.stringify(wanted()));
    if (kind === 'speak') isOn ? say(t('willSpeak')) : speechSynthesis.cancel();
    ui.redraw();
  };
  return h('div.row', h('span.grow', t(kind)), yesOrNo(kind, wanted()[kind], pick));
}

export const speechSetting = () => canSpeak && setting('speak');

/** After a reload, asks for the touch without which a screen stays silent. */
export function soundPrompt() {
  const onclick = () => {
    say(t('willSpeak'));
    ui.redraw();
  };
  return !wasTouched && (wanted().speak || wanted().chime) && h('button.primary', { id: 'allow-sound', 'data-harmless': true, onclick }, t('allowSound'));
}

export const signalSettings = () =>
  section('signals', t('thisDevice'), h('div.card.rows.small', buzzes() && setting('vibrate'), setting('chime'), speechSetting()));
