// The owner's page: keeps each `data-live` part fresh until it holds its `data-until`, offers advice when no phone
// comes, and switches the server off.
const BETWEEN_LOOKS = 2000;
const LONGEST_LOOK = 8000;
const ADVICE_AFTER = 45000;
const MISSES_BORNE = 2;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const question = /** @type {HTMLDetailsElement} */ (byId("stop"));
const [silent, heard] = [byId("silent"), byId("heard")];
/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();
let misses = 0;
/** @type {number | undefined} */
let waitingSince;
let advised = false;

/** @param {HTMLElement} part */
async function refresh(part) {
  const answer = await fetch(part.dataset.live ?? "", { signal: AbortSignal.timeout(LONGEST_LOOK) });
  if (!answer.ok) throw new Error(`The page's part answered ${answer.status}`);
  const fresh = part.cloneNode();
  if (!(fresh instanceof HTMLElement)) return;
  fresh.innerHTML = await answer.text();
  if (fresh.innerHTML === shown.get(part)) return;
  shown.set(part, fresh.innerHTML);
  const focused = part.contains(document.activeElement) && document.activeElement?.id;
  part.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus();
  if (part.dataset.until && part.querySelector(part.dataset.until)) delete part.dataset.live;
}

function mindThePhones() {
  const through = document.querySelector('[data-phone="through"]')?.textContent ?? "";
  // The part is replaced whole, so a screen reader is told outside it.
  if (heard.textContent !== through) heard.textContent = through;
  waitingSince = document.querySelector('[data-phone="waiting"]') ? (waitingSince ?? performance.now()) : undefined;
  if (advised || waitingSince === undefined || performance.now() - waitingSince < ADVICE_AFTER) return;
  advised = true;
  byId("advice").toggleAttribute("open", true);
}

/** @returns {HTMLElement[]} */
const liveParts = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))];

async function look() {
  if (!question.isConnected) return;
  if (!document.hidden) {
    misses = await Promise.all(liveParts().map(refresh)).then(
      () => 0,
      () => misses + 1,
    );
    silent.hidden = misses <= MISSES_BORNE;
    mindThePhones();
  }
  setTimeout(look, BETWEEN_LOOKS);
}

question.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { action } = /** @type {HTMLFormElement} */ (event.target);
  const answer = await fetch(action, { method: "POST" }).catch(() => null);
  question.open = false;
  if (!answer?.ok) return void (silent.hidden = false);
  document.getElementById("owner")?.replaceWith(/** @type {HTMLTemplateElement} */ (byId("farewell")).content);
  document.querySelector("h1")?.focus();
});

question.addEventListener("reset", () => {
  question.open = false;
  question.querySelector("summary")?.focus();
});

for (const part of liveParts()) shown.set(part, part.innerHTML);
mindThePhones();
setTimeout(look, BETWEEN_LOOKS);
