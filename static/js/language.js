// A change of language loses nothing that was typed, and the last choice holds on every page.
const CARRIED = "typed";
const shown = document.documentElement.lang;

/** Not the fields that are sent as they change: the server has those. */
const drafts = () =>
  [...document.querySelectorAll("input")].filter(
    (field) => field.type === "text" && field.id && field.form?.dataset.post !== "change",
  );

/** @param {(storage: Storage) => void} work */
function withStorage(work) {
  try {
    work(sessionStorage);
  } catch {
    // A browser that keeps nothing for us refuses this.
  }
}

function carryText() {
  const typed = Object.fromEntries(drafts().map((field) => [field.id, field.value]));
  withStorage((storage) => storage.setItem(CARRIED, JSON.stringify(typed)));
}

/** @param {Storage} storage */
function putTextBack(storage) {
  /** @type {Record<string, string>} */
  const typed = JSON.parse(storage.getItem(CARRIED) ?? "{}");
  storage.removeItem(CARRIED);
  for (const field of drafts().filter(({ id }) => typed[id])) {
    field.value = typed[field.id];
    field.closest("details")?.toggleAttribute("open", true);
  }
}

/**
 * The language in which that address would come now. Only the server can read the stored choice.
 * @param {string} address
 */
async function languageAt(address) {
  const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
  return answer?.headers.get("content-language");
}

/** Back or a reload would choose again. Where the browser does not keep the choice, the address has to. */
async function dropChoiceFromAddress() {
  const address = new URL(location.href);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.delete("lang");
  if ((await languageAt(address.href)) === shown) history.replaceState(history.state, "", address);
}

/** A page that the browser kept in memory has missed whatever was chosen since. */
async function catchUp() {
  const chosen = await languageAt(location.href);
  if (!chosen || chosen === shown) return;
  carryText();
  location.reload();
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a.language")) carryText();
});
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

withStorage(putTextBack);
dropChoiceFromAddress();
