// Sends taps one after another, each until the server has answered it: by the socket, and failing that by POST.
// A tap keeps its nonce whichever way it goes, so the server applies it once.
import { doubtTheSocket, sendAtOnce } from "./connection.js";
import { notify } from "./notice.js";

// A page waits longer for a server that it has found slow, or a whole school would send each tap twice.
const [LEAST_PATIENCE, MOST_PATIENCE] = [1000, 5000];
const LONGEST_POST = 4000;
const BETWEEN_POSTS = 700;
// Later than this, what the tap does would come as a surprise.
const KEPT_FOR = 20000;

/** @typedef {{address: string, fields: Record<string, string>, nonce: string, madeAt: number}} Tap */

const line = /** @type {HTMLElement} */ (document.getElementById("line"));
/** @type {Tap[]} */
const taps = [];
let patience = LEAST_PATIENCE;
let last = { nonce: "", sentAt: 0, taken: () => {} };

line.addEventListener("taken", (event) => {
  if (/** @type {CustomEvent<string>} */ (event).detail !== last.nonce) return;
  patience = Math.min(Math.max(2 * (Date.now() - last.sentAt), LEAST_PATIENCE), MOST_PATIENCE);
  last.taken();
});

/**
 * @param {string} nonce
 * @returns {Promise<boolean>} Whether the socket says in time that the server has taken the tap.
 */
const receipt = (nonce) =>
  new Promise((done) => {
    last = { nonce, sentAt: Date.now(), taken: () => done(true) };
    setTimeout(() => done(false), patience);
  });

/**
 * @param {Tap} tap
 * @param {boolean} again
 * @returns {Promise<boolean>} Whether our server has answered, and not a proxy or a hotel's login.
 */
async function post({ address, fields, nonce }, again) {
  const body = new URLSearchParams({ ...fields, nonce, page: "", again: again ? "1" : "" });
  const signal = AbortSignal.timeout(LONGEST_POST);
  const answer = await fetch(address, { method: "POST", body, redirect: "manual", keepalive: true, signal });
  if (answer.type === "opaqueredirect") return true;
  const refusal = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("#notice, [data-notice]");
  if (refusal) notify(refusal.textContent);
  return Boolean(refusal);
}

/** @param {Tap} tap */
async function deliver(tap) {
  const isFresh = () => Date.now() - tap.madeAt < KEPT_FOR;
  let again = isFresh() && sendAtOnce({ ...tap.fields, nonce: tap.nonce });
  if (again && (await receipt(tap.nonce))) return;
  if (again) doubtTheSocket();
  for (; isFresh(); again = true) {
    if (await post(tap, again).catch(() => false)) return;
    await new Promise((resume) => setTimeout(resume, BETWEEN_POSTS));
  }
  notify(document.getElementById("offline")?.textContent);
}

/**
 * @param {string} address
 * @param {Record<string, string>} fields
 */
export async function sendTap(address, fields) {
  const before = taps.at(-1);
  // Whoever sees nothing come of a tap makes it again, and means it once.
  if (before && Date.now() - before.madeAt >= LEAST_PATIENCE && JSON.stringify(before.fields) === JSON.stringify(fields)) return;
  taps.push({ address, fields, nonce: crypto.getRandomValues(new Uint32Array(2)).join("-"), madeAt: Date.now() });
  if (before) return;
  for (; taps.length; taps.shift()) await deliver(taps[0]);
}
