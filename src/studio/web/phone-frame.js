// The phone page as the studio runs it, in a frame. Its table is the page around it, which names the frame by its language.

import { run } from '../../page/app.js';
import { h } from '../../page/dom.js';
import { state } from '../../page/state.js';

const BEAT_MS = 10_000;

state.lang = window.name;
// There is no organiser to wait for: the studio has the button for another game.
document.head.append(h('style', '#ending + .dock { display: none; }'));
run(({ opened, received }) => {
  // An empty message says that the clock has stood still, so the time must be asked for again.
  window.onmessage = ({ source, data }) => source === parent && (data ? received(JSON.parse(data)) : dispatchEvent(new Event('online')));
  const timers = [setTimeout(opened), setInterval(() => received({ type: 'beat' }), BEAT_MS)];
  return {
    send(message) {
      parent.postMessage(JSON.stringify(message), '*');
      return true;
    },
    close() {
      window.onmessage = null;
      timers.forEach(clearTimeout);
    },
  };
});
