// Keeps `#lesson` fresh by asking for it again and again. Each look stands alone, so a restart needs no care.
const BETWEEN_LOOKS = 1000;
export const LONGEST_LOOK = 8000;
const MISSES_BORNE = 1;

/** @typedef {{swap(what: {text: string, target: Element, sourceElement: Element, swap: string}): Promise<void>}} Htmx */
const { htmx } = /** @type {{htmx: Htmx}} */ (/** @type {unknown} */ (window));
/** Not the page's own address, which after a refusal is the form's. */
const page = document.querySelector("main")?.dataset.page ?? "";
export const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
/** The page's language, whatever has been chosen in another tab since. */
const part = `${page}/live?lang=${document.documentElement.lang}`;
let misses = 0;
let morphs = 0;

/**
 * Keeps the focus, what is typed and what is open.
 * @param {string} id
 * @param {string} text
 */
export async function morph(id, text) {
  const target = /** @type {HTMLElement} */ (document.getElementById(id));
  morphs += 1;
  await htmx.swap({ text, target, sourceElement: target, swap: "outerMorph" });
}

async function refresh() {
  const before = morphs;
  const answer = await fetch(part, { signal: AbortSignal.timeout(LONGEST_LOOK) });
  const text = await answer.text();
  // While a server restarts, its proxy may answer 404 too, and so would the page. A Wi-Fi's login page says 200.
  if (answer.status === 404 && text.includes('data-error="404"')) return location.replace(page);
  if (!answer.ok || !text.startsWith('<div id="lesson"')) throw new Error(`The lesson answered ${answer.status}`);
  // A form's answer that came meanwhile may be the newer.
  if (morphs === before) await morph("lesson", text);
}

async function look() {
  if (!document.hidden) {
    misses = await refresh().then(
      () => 0,
      () => misses + 1,
    );
    offline.hidden = misses <= MISSES_BORNE;
  }
  setTimeout(look, BETWEEN_LOOKS);
}

setTimeout(look, BETWEEN_LOOKS);
