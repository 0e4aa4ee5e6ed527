// Keeps one live socket. hx-ws has no heartbeat and can wait a minute for a dead socket to close,
// so on silence, on a close and on waking we replace its connection outright.
// While a socket is in doubt, a poll runs beside it, until the socket's next word.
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
const OPENS_WITHIN = 1000;
// A socket that opens and closes sooner than this was cut. Some browsers do that to a compressed one.
const STEADY = 10000;
const CUTS_BEFORE_PLAIN = 2;
const CUTS_BEFORE_POLLING = 4;
const ASLEEP_AFTER = 15000;
const REFUSED = [1008, 1013];
const GONE = 4404;

const line = document.getElementById("line");
const afterMorph = new WeakMap();
let current = null;
let waiting = 0;
let failures = 0;
let silences = 0;
let cuts = 0;
let plain = false;
let retry, silence, grace, ask, opening, openedAt, asleep;

/** A phone that has no network at all knows nothing of the computer. */
function sayAsleep() {
  const sign = document.getElementById("asleep");
  if (!sign || document.hidden || navigator.onLine === sign.hasAttribute("data-shown")) return;
  if (sign.toggleAttribute("data-shown")) narrate(sign.textContent);
}

function setOffline(offline) {
  clearTimeout(grace);
  grace = null;
  const page = document.documentElement;
  if (offline === "offline" in page.dataset) return;
  if (offline) {
    narrate(document.getElementById("offline").textContent);
    asleep = setInterval(sayAsleep, ASLEEP_AFTER);
  } else {
    clearInterval(asleep);
    document.getElementById("asleep")?.removeAttribute("data-shown");
  }
  page.toggleAttribute("data-offline", offline);
}

const isOpen = () => current?.socket?.readyState === WebSocket.OPEN;

/** Says whether there was a socket to trust with it. */
export function sendAtOnce(message) {
  const trusted = isOpen() && !isPolling();
  if (trusted) current.socket.send(JSON.stringify(message));
  return trusted;
}

const beat = () => isOpen() && current.socket.send('{"ping":1}');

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
  clearTimeout(opening);
  old?.socket?.close();
}

function pollLost() {
  failures += 1;
  retrySoon();
}

const startPolling = () => poll(() => setOffline(false), pollLost);

export const doubtTheSocket = () => current && startPolling();

/** A socket that is still waiting for its first word is left to wait. */
function retrySoon(polling = isPolling()) {
  if (!isPolling()) grace ??= setTimeout(() => setOffline(true), GRACE);
  const delay = polling ? RETRY_WHILE_POLLING : RETRIES[Math.min(failures, RETRIES.length) - 1];
  clearTimeout(retry);
  // A whole school loses its server in the same instant, and must not come back in one.
  retry = setTimeout(current ? startPolling : connect, delay * (0.5 + Math.random()));
}

function failed() {
  hangUp();
  failures += 1;
  retrySoon();
}

function closed(code) {
  if (openedAt && !REFUSED.includes(code)) cuts = Date.now() - openedAt < STEADY ? cuts + 1 : 0;
  plain ||= cuts >= CUTS_BEFORE_PLAIN;
  if (cuts < CUTS_BEFORE_POLLING || !openedAt) return failed();
  hangUp();
  startPolling();
  return retrySoon(true);
}

function sleep() {
  hangUp();
  stopPolling();
}

export function connect() {
  hangUp();
  expectWord();
  if (failures >= FAILURES_BEFORE_POLLING) startPolling();
  openedAt = null;
  opening = setTimeout(() => isOpen() || startPolling(), OPENS_WITHIN);
  line.setAttribute("hx-ws:connect", line.dataset.socket + (plain ? "&plain" : ""));
  htmx.process(line, true);
}

/** After a sleep, even a socket that opens may be dead. */
function wake() {
  connect();
  clearTimeout(opening);
  opening = setTimeout(startPolling, OPENS_WITHIN);
}

line.addEventListener("htmx:ws:before:connection", ({ detail: { connection } }) => {
  current = connection;
  waiting = 0;
});

// On the socket itself, because hx-ws queues messages behind the one that is being played.
line.addEventListener("htmx:ws:after:connection", ({ detail: { connection } }) => {
  if (connection === current) openedAt = Date.now();
  beat();
  connection.socket.addEventListener("message", ({ data }) => {
    if (connection !== current) return;
    if (data.startsWith("<")) waiting += 1;
    else {
      const { reactions, taken } = JSON.parse(data);
      flyAll(reactions);
      if (taken) line.dispatchEvent(new CustomEvent("taken", { detail: taken }));
    }
    failures = silences = 0;
    stopPolling();
    clearTimeout(retry);
    clearTimeout(opening);
    setOffline(false);
    expectWord();
  });
  connection.socket.onclose = ({ code, reason }) => REFUSED.includes(code) && reason && notify(reason);
});

line.addEventListener("htmx:ws:close", ({ detail: { connection, code } }) => {
  if (connection !== current) return;
  if (code === GONE) followTheRoom();
  else closed(code);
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

document.addEventListener("visibilitychange", () => (document.hidden ? sleep() : wake()));
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", connect);
addEventListener("offline", () => {
  setOffline(true);
  connect();
});
