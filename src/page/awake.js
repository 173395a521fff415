// Keeps the narrator's screen from going to sleep, since nobody touches it.

/** What is keeping it awake, or about to. @type {Promise<() => unknown> | null} */
let holding = null;

/** Browsers give a wake lock only over HTTPS. Elsewhere, they stay awake for a video that is playing. */
async function playVideo() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  const video = Object.assign(document.createElement('video'), { id: 'awake', muted: true, playsInline: true });
  const context = canvas.getContext('2d');
  video.srcObject = canvas.captureStream();
  const timer = setInterval(() => context?.fillRect(0, 0, 16, 16), 1000);
  document.body.append(video);
  video.play().catch(() => {});
  return () => {
    clearInterval(timer);
    video.remove();
  };
}

async function lock() {
  const sentinel = await navigator.wakeLock.request('screen');
  return () => sentinel.release();
}

/** A browser drops its lock when the page is hidden, so it is then given up, to be taken again. @param {boolean} isWanted */
export function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    holding ??= lock().catch(playVideo).catch(() => () => {});
  } else {
    holding?.then((release) => release());
    holding = null;
  }
}
