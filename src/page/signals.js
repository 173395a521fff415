// Sound and vibration. They follow only what the whole table knows, so every phone gives the same ones at the same time.

/** @import { Line } from './types.js' */

import { h } from './dom.js';
import { quietNight } from './news.js';
import { section, yesOrNo } from './parts.js';
import { isTableScreen, state, ui } from './state.js';
import { store, storedJson } from './storage.js';
import { t } from './text.js';

const canVibrate = 'vibrate' in navigator;
const canSpeak = 'speechSynthesis' in window;
const wanted = { ...storedJson('signals', { vibrate: canVibrate, chime: !canVibrate }), speak: false };

/** @type {AudioContext | undefined} */
let audio;
/** What was last signalled and spoken of. @type {{ game: string, cue: string, lines: number } | null} */
let last = null;

// A browser allows sound only once it has been touched.
addEventListener('click', () => wanted.chime && (audio ??= new AudioContext()).resume());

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
  if (wanted.speak) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: state.lang }));
}

/** Announcements, without what players and bots say to each other. @param {Line} line */
const isAnnounced = ({ kind, id, secret }) => !secret && kind !== 'chat' && id !== ':ballot' && id !== 'argue';

/** Signals a new phase, and reads out any new announcements. */
export function signal() {
  const game = state.screen?.game;
  if (!game || game.briefing) return (last = { game: game?.id ?? '', cue: '', lines: 0 });
  const lines = state.story.filter(isAnnounced);
  const [before, cue] = [last?.game === game.id ? last : null, game.view.outcome ? 'over' : game.cue];
  last = { game: game.id, cue, lines: lines.length };
  if (!before) return;
  if (cue !== before.cue && wanted.vibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(250);
  if (cue !== before.cue && wanted.chime) chime();
  const fresh = lines.slice(before.lines);
  const quiet = fresh.some((line) => line.kind === 'phase') && quietNight(lines);
  const why = cue !== before.cue && game.view.outcome?.why;
  [quiet, ...fresh.map((line) => line.text), why].forEach((text) => text && say(text));
}

/** @param {keyof typeof wanted} kind */
function setting(kind) {
  const pick = (/** @type {boolean} */ isOn) => {
    wanted[kind] = isOn;
    store('signals', JSON.stringify(wanted));
    if (kind === 'speak') isOn ? say(t('willSpeak')) : speechSynthesis.cancel();
    ui.redraw();
  };
  return h('div.row', h('span.grow', t(kind)), yesOrNo(kind, wanted[kind], pick));
}

export const speechSetting = () => canSpeak && setting('speak');

export const signalSettings = () =>
  section('signals', t('thisDevice'), h('div.card.rows.small', canVibrate && !isTableScreen() && setting('vibrate'), setting('chime'), speechSetting()));
