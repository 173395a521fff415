// The transport of a hosted game. No other module knows that there is a network.

/** @import { Transport } from './link.js' */

/** @type {Transport} */
export function openSocket({ opened, received, closed }) {
  const socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  socket.onopen = opened;
  socket.onclose = closed;
  socket.onmessage = ({ data }) => received(JSON.parse(data));
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    close() {
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
    },
  };
}
