// Drops a tap that was meant for something else: one on a button that has only just appeared, moved or changed its meaning.
//
// A button's meaning is its id with its `data-means`, label or text. One with `data-harmless` takes any tap but
// the second half of a double tap.

import { toast } from './notices.js';
import { t } from './text.js';

/** How long a button must have been in its place before the finger comes down. `data-settle` gives one a longer time. */
const SETTLE_MS = 500;
/** Two taps this close, in pixels, are a double tap. */
const NEAR = 40;

/** `isNews` if the player's own tap did not put it there. @type {Map<string, { x: number, y: number, since: number, isNews: boolean }>} */
let places = new Map();
let scene = '';
let [press, previous] = [0, 1].map(() => ({ x: NaN, y: NaN, at: 0 }));

/** @param {HTMLElement} button */
const meaning = (button) => `${button.id} ${button.dataset.means ?? button.getAttribute('aria-label') ?? button.textContent}`;

/** Where an element is laid out, whatever the scrolling and the animations. @param {HTMLElement} element */
function position(element) {
  let [x, y] = [0, 0];
  for (let at = /** @type {Element | null} */ (element); at instanceof HTMLElement; at = at.offsetParent) {
    [x, y] = [x + at.offsetLeft, y + at.offsetTop];
  }
  return { x, y };
}

/**
 * Notes where the buttons are after a redraw.
 * @param {Element} root The part of the page that takes taps.
 * @param {string} newScene When this changes, so does the meaning of every button.
 * @param {boolean} isNews
 */
export function noteButtons(root, newScene, isNews) {
  const known = scene === newScene ? places : null;
  [places, scene] = [new Map(), newScene];
  for (const button of root.querySelectorAll('button')) {
    const [old, { x, y }] = [known?.get(meaning(button)), position(button)];
    const hasStayed = old && Math.abs(old.x - x) <= button.offsetWidth / 3 && Math.abs(old.y - y) <= button.offsetHeight / 3;
    places.set(meaning(button), hasStayed ? old : { x, y, since: performance.now(), isNews: isNews || !known });
  }
}

export const isDoubleTap = () => Math.hypot(press.x - previous.x, press.y - previous.y) < NEAR && press.at - previous.at < 2 * SETTLE_MS;

addEventListener('pointerdown', (event) => {
  [previous, press] = [press, { x: event.clientX, y: event.clientY, at: performance.now() }];
}, { capture: true });

addEventListener('click', (event) => {
  const button = /** @type {Element} */ (event.target).closest('button');
  const place = button && places.get(meaning(button));
  // A click with no `detail` comes from a keyboard, which goes by focus and not by place.
  if (!place || !event.detail) return;
  const { settle, harmless } = button.dataset;
  const isSuspect = settle || isDoubleTap() || (place.isNews && harmless === undefined);
  if (press.at - place.since >= Number(settle ?? SETTLE_MS) || !isSuspect) return;
  event.stopPropagation();
  event.preventDefault();
  toast(t('tapDropped'));
}, { capture: true });
