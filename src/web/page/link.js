// The connection to the table, and what it has told us. docs/hosting.md describes the messages.

/** How long a reply or a heartbeat may take before the connection is given up for dead. */
const REPLY_MS = 8000;
const SILENCE_MS = 40000;
const RETRY_MS = 1000;
/** The server takes these once under each id, so they can be sent again after a break. */
const MOVES = ['choose', 'pass', 'ready', 'look'];

/** Storage may be switched off. The game then lasts as long as the page. */
function stored(key, value) {
  try {
    if (value) localStorage.setItem(`moonrule-${key}`, value);
    return localStorage.getItem(`moonrule-${key}`);
  } catch {
    return value;
  }
}

function organiserToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get('organiser');
  if (given) history.replaceState(null, '', location.pathname);
  return stored('organiser', given);
}

export const state = {
  lang: stored('lang') ?? (navigator.language.startsWith('es') ? 'es' : 'en'),
  connected: false,
  guide: null,
  screen: null,
  story: [],
};

const identity = { token: stored('token'), organiser: organiserToken() };
const waiting = new Map();
let socket, listener, watchdog;
let clockOffset = 0;
let clockStopped = 0;

/** The game's time, in the server's milliseconds. */
export const now = () => (state.screen?.game?.paused ? clockStopped : performance.now() + clockOffset);

/** `changed(lines)` hears of each change, with any new lines of the story. `refused(text)` hears of refusals. */
export function start(callbacks) {
  listener = callbacks;
  connect();
  document.addEventListener('visibilitychange', () => document.hidden || hello());
  addEventListener('hashchange', () => {
    identity.organiser = organiserToken();
    hello();
  });
}

export function setLang(lang) {
  state.lang = stored('lang', lang);
  hello();
  listener.changed([]);
}

/** Sends a command. Gives the reply, or null if it was refused. */
export function send(command) {
  const id = crypto.getRandomValues(new Uint32Array(1))[0];
  const text = JSON.stringify({ id, phase: state.screen?.game?.phase, do: command });
  const isMove = MOVES.some((move) => command === move || command[move] !== undefined);
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve(null);
  socket.send(text);
  expectWithin(REPLY_MS);
  return new Promise((resolve) => waiting.set(id, { text, isMove, resolve }));
}

export const organise = (order) => send({ organise: order });

const hello = () => send({ hello: { ...identity, lang: state.lang } });

function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, ms);
}

function connect() {
  socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  expectWithin(REPLY_MS);
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onopen = () => {
    const unanswered = [...waiting.values()];
    hello();
    unanswered.forEach(({ text }) => socket.send(text));
  };
}

function reconnect() {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  clearTimeout(watchdog);
  for (const [id, request] of waiting) {
    if (request.isMove) continue;
    waiting.delete(id);
    request.resolve(null);
  }
  state.connected = false;
  listener.changed([]);
  setTimeout(connect, RETRY_MS);
}

function receive(message) {
  if (message.type === 'update') update(message);
  const request = waiting.get(message.id);
  waiting.delete(message.id);
  expectWithin(waiting.size ? REPLY_MS : SILENCE_MS);
  if (message.token) identity.token = stored('token', message.token);
  const isRefused = message.type === 'refused' && message.reason !== 'repeated';
  if (isRefused) listener.refused(message.text);
  request?.resolve(isRefused ? null : message);
}

function update({ time, guide, screen, story }) {
  // A new connection is told the story from its start.
  const known = state.connected ? state.story : [];
  const isNews = state.connected && story?.keep === known.length;
  state.story = story ? known.slice(0, story.keep).concat(story.add) : known;
  state.guide = guide ?? state.guide;
  state.screen = screen ?? state.screen;
  state.connected = true;
  clockStopped = time;
  clockOffset = time - performance.now();
  listener.changed(isNews ? story.add : []);
}
