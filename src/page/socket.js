// The transport of a hosted game. No other module knows that there is a network.

/** @import { Transport } from './link.js' */

/** @type {Transport} */
export function openSocket({ opened, received, closed }) {
  const socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'));
  socket.onopen = opened;
  socket.onclose = closed;
  socket.onmessage = ({ data }) => received(JSON.parse(data));
  return {
    send(message) {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
    close() {
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
    },
  };
}
