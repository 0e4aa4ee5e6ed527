// Saves a file from the home-screen app on iOS. A download there opens a preview with no way back (WebKit bug 236943),
// so the file goes to the share sheet, which has "Save to Files" and closes again.
import { notify } from "./notice.js";

const LONGEST_FETCH = 30000;
const FRESH_FOR = 15000;
const words = /** @type {HTMLElement} */ (document.getElementById("saving-words")).dataset;

/** @type {{ href: string, file: File, at: number } | undefined} A file that came too late for its tap. */
let waiting;
let busy = false;

/** @param {Response} answer */
function nameOf(answer) {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(answer.headers.get("content-disposition") ?? "");
  return encoded ? decodeURIComponent(encoded[1]) : new URL(answer.url).pathname.replace(/.*\//, "");
}

/** @param {string} href */
async function fetchFile(href) {
  const answer = await fetch(href, { signal: AbortSignal.timeout(LONGEST_FETCH) });
  if (!answer.ok) throw new Error(`The file answered ${answer.status}`);
  const content = await answer.blob();
  return new File([content], nameOf(answer), { type: content.type });
}

/**
 * @param {string} href
 * @param {File} file
 */
async function share(href, file) {
  if (!navigator.canShare({ files: [file] })) return notify(words.elsewhere);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const { name } = /** @type {DOMException} */ (error);
    if (name === "NotAllowedError") waiting = { href, file, at: Date.now() };
    // Closing the sheet rejects, and is no fault.
    if (name !== "AbortError") notify(waiting ? words.again : words.failed);
  }
}

/** @param {string} href */
async function save(href) {
  const ready = waiting?.href === href && Date.now() - waiting.at < FRESH_FOR ? waiting.file : undefined;
  waiting = undefined;
  busy = true;
  try {
    // Not awaited: iOS does not always say that the sheet has closed.
    share(href, ready ?? (await fetchFile(href)));
  } catch {
    notify(words.failed);
  } finally {
    busy = false;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[download]");
  // Only Apple's browsers have `standalone`.
  if (!(link instanceof HTMLAnchorElement && "standalone" in navigator && navigator.standalone)) return;
  event.preventDefault();
  // Plain HTTP has no share sheet.
  if (!navigator.canShare) notify(words.elsewhere);
  else if (!busy) save(link.href);
});
