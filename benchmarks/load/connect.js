// One way to open a socket, for both sides.
const WebSocket = require("ws");

module.exports = function connect(url, headers, tally, onMessage) {
  const socket = new WebSocket(url.replace("http", "ws"), { headers, perMessageDeflate: false, skipUTF8Validation: true });
  socket.on("message", onMessage);
  socket.on("close", () => (tally.dropped += 1));
  socket.on("error", () => {});
  return socket;
};
