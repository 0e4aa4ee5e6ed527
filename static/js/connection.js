// Keeps one live socket. hx-ws has no heartbeat and can wait a minute for a dead socket to close,
// so on silence, on a close and on waking we replace its connection outright.
import { narrate } from "./cues.js";
import { direct, inTurn } from "./director.js";
import { flyAll } from "./flights.js";
import { followTheRoom } from "./following.js";
import { notify } from "./notice.js";
import { isPolling, poll, stopPolling } from "./polling.js";

const ASK_AFTER = 4000;
const SILENCE = 8000;
// A server that is busy with a whole school never catches up if each page gives up and asks anew.
// So a new socket waits longer each time, and the poll beside it notices a network that is back.
const LONGEST_SILENCE = 32000;
// While moves keep coming, the server still needs a sign of life now and then.
const LONGEST_BEAT = 15000;
const GRACE = 1200;
const RETRIES = [100, 300, 700, 1500, 2500];
const RETRY_WHILE_POLLING = 30000;
const FAILURES_BEFORE_POLLING = 2;
const GONE = 4404;

const line = document.getElementById("line");
const afterMorph = new WeakMap();
let current = null;
let waiting = 0;
let failures = 0;
let silences = 0;
let retry, silence, grace, ask;

function setOffline(offline) {
  clearTimeout(grace);
  grace = null;
  const page = document.documentElement;
  if (offline && !("offline" in page.dataset)) narrate(document.getElementById("offline").textContent);
  page.toggleAttribute("data-offline", offline);
}

/** Past htmx, which would keep it for the next socket. Says whether there was one to take it. */
export function sendAtOnce(message) {
  const open = current?.socket?.readyState === WebSocket.OPEN;
  if (open) current.socket.send(JSON.stringify(message));
  return open;
}

const beat = () => sendAtOnce({ ping: 1 });

function expectWord() {
  clearTimeout(ask);
  ask = setTimeout(beat, ASK_AFTER);
  clearTimeout(silence);
  silence = setTimeout(() => {
    setOffline(!isPolling());
    failures += 1;
    silences += 1;
    failed();
  }, Math.min(SILENCE * 2 ** silences, LONGEST_SILENCE));
}

function hangUp() {
  const old = current;
  current = null;
  clearTimeout(retry);
  clearTimeout(silence);
  old?.socket?.close();
}

const startPolling = () => poll(() => setOffline(false), retrySoon);

/** A socket that is still waiting for its first word is left to wait. */
function retrySoon() {
  if (!isPolling()) grace ??= setTimeout(() => setOffline(true), GRACE);
  const delay = isPolling() ? RETRY_WHILE_POLLING : RETRIES[Math.min(failures, RETRIES.length) - 1];
  clearTimeout(retry);
  // A whole school loses its server in the same instant, and must not come back in one.
  retry = setTimeout(current ? startPolling : connect, delay * (0.5 + Math.random()));
}

function failed() {
  hangUp();
  failures += 1;
  retrySoon();
}

function sleep() {
  hangUp();
  stopPolling();
}

export function connect() {
  hangUp();
  expectWord();
  if (failures >= FAILURES_BEFORE_POLLING) startPolling();
  line.setAttribute("hx-ws:connect", line.dataset.socket);
  htmx.process(line, true);
}

line.addEventListener("htmx:ws:before:connection", ({ detail: { connection } }) => {
  current = connection;
  waiting = 0;
});

// On the socket itself, because hx-ws queues messages behind the one that is being played.
line.addEventListener("htmx:ws:after:connection", ({ detail: { connection } }) => {
  beat();
  connection.socket.addEventListener("message", ({ data }) => {
    if (connection !== current) return;
    if (data.startsWith("<")) waiting += 1;
    else flyAll(JSON.parse(data).reactions);
    failures = silences = 0;
    stopPolling();
    clearTimeout(retry);
    setOffline(false);
    expectWord();
  });
  connection.socket.onclose = ({ code, reason }) => [1008, 1013].includes(code) && reason && notify(reason);
});

line.addEventListener("htmx:ws:close", ({ detail: { connection, code } }) => {
  if (connection !== current) return;
  if (code === GONE) followTheRoom();
  else failed();
});

line.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  const { connection, message } = detail;
  if (!message.data.startsWith("<")) return;
  const replaced = () => connection !== current;
  const behind = () => (replaced() ? Infinity : Math.max(waiting - 1, 0));
  detail.waitUntil(
    inTurn(async () => {
      const finish = replaced() ? null : await direct(message.data, behind);
      detail.cancelled = replaced();
      if (detail.cancelled) return finish?.(false);
      waiting -= 1;
      return afterMorph.set(message, finish);
    }),
  );
});

line.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => {
  afterMorph.get(message)?.(true);
});

// A plain form leaves the page, perhaps for a new link. The old one's closing must not reload it.
document.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented && target.method !== "dialog") sleep();
});

setInterval(beat, LONGEST_BEAT);

document.addEventListener("visibilitychange", () => (document.hidden ? sleep() : connect()));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("online", connect);
addEventListener("offline", () => {
  setOffline(true);
  connect();
});
