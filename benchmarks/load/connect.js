// One way to open a socket, for both sides. Like a browser, it offers compression.
const { constants, inflateRawSync } = require("node:zlib");
const WebSocket = require("ws");

const END_OF_A_BLOCK = Buffer.from([0, 0, 255, 255]);

const NOTHING = Buffer.alloc(1);
let latest = [];

/** Those who watch a move mostly get the same bytes, one after another. */
function unpack(packed, dictionary) {
  let found = latest.find((each) => each.packed.equals(packed) && each.dictionary.equals(dictionary));
  if (!found) {
    const data = inflateRawSync(Buffer.concat([packed, END_OF_A_BLOCK]), { dictionary, finishFlush: constants.Z_SYNC_FLUSH });
    found = { packed, dictionary, data };
    latest = [found, ...latest.slice(0, 3)];
  }
  return found.data;
}

/** ws would unpack in a pool of threads, which take the cores from the server that is measured. */
function unpackAtOnce(deflate) {
  let dictionary = NOTHING;
  deflate.decompress = (packed, _last, done) => {
    // Our server refers only to its last message. A longer reach would fail here.
    const data = (dictionary = unpack(packed, dictionary));
    queueMicrotask(() => done(null, data));
  };
}

module.exports = function connect(url, headers, tally, onMessage) {
  const socket = new WebSocket(url.replace("http", "ws"), { headers, skipUTF8Validation: true });
  let counted = 0;
  /** The bytes that have come over the wire since it was last asked. */
  socket.fresh = () => -counted + (counted = socket._socket.bytesRead);
  socket.on("open", () => Object.values(socket._extensions).forEach(unpackAtOnce));
  socket.on("message", (data) => onMessage(data, socket.fresh()));
  socket.on("close", () => (tally.dropped += 1));
  socket.on("error", () => {});
  return socket;
};
