// What a style sheet cannot work out: how small a long word must be to stay whole, which boxes have more to scroll to, and
// how much of the story a television has room for.

const NAMES = '.seat .name, .turned .notes, .pick .label, h1, .role-card h2, .board .facts, .leaf .brief';
const SCROLLED = '.tray, .small-print, .strip, .news:is(.capped, .short), main.desk .scroller';
/** A word that does not fit at this share of its size is broken after all. */
const SMALLEST = 0.6;

/** A box that begins at its end, or at its right, counts its scrolling backwards. @param {Element} box */
function markMore(box) {
  const left = box.matches('.strip') ? box.scrollWidth - Math.abs(box.scrollLeft) - box.clientWidth : box.scrollHeight - Math.abs(box.scrollTop) - box.clientHeight;
  box.classList.toggle('has-more', left > 8);
}

/** Nobody scrolls a television. An ending shrinks to make room for its story, and a line that is cut all the same is left out. */
function fitStory() {
  const card = document.querySelector('#narrator .tail');
  if (!card) return;
  const column = /** @type {HTMLElement | null} */ (card.closest('.finale > .stack'));
  for (let zoom = 1; column && zoom > SMALLEST && (zoom === 1 || card.scrollHeight > card.clientHeight); zoom -= 0.05) column.style.setProperty('--zoom', `${zoom}`);
  const { top } = card.getBoundingClientRect();
  const lines = [...card.querySelectorAll('li')];
  lines.filter((line) => line !== lines.at(-1) && line.getBoundingClientRect().top < top + 4).forEach((line) => line.classList.add('cut'));
}

/** A name that its tile would cut short is set small, on two lines, since "Juan…" may be either Juan. */
function wrapNames() {
  const cut = [...document.querySelectorAll('.many .name')].filter((name) => name.scrollHeight > 1.5 * name.clientHeight);
  cut.forEach((name) => name.classList.add('long'));
}

function fitNames() {
  const names = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(NAMES)]);
  names.forEach((name) => Object.assign(name.style, { fontSize: '', overflowWrap: 'normal' }));
  wrapNames();
  const long = names.filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => ({ name, share: (name.clientWidth - 2) / name.scrollWidth, size: parseFloat(getComputedStyle(name).fontSize) }));
  long.forEach(({ name, share, size }) => Object.assign(name.style, { fontSize: `${size * Math.max(share, SMALLEST)}px`, overflowWrap: '' }));
}

/** To be called after each redraw, which undoes it. */
export function fit() {
  fitStory();
  fitNames();
  document.querySelectorAll(SCROLLED).forEach(markMore);
}

addEventListener('scroll', ({ target }) => target instanceof Element && target.matches(SCROLLED) && markMore(target), { capture: true });
