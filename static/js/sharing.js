// Keeps the owner's card about the tunnel up to date.
const BETWEEN_LOOKS = 2000;
const card = document.getElementById("share-card");
const from = document.getElementById("share")?.dataset.from ?? "";

/** @param {ParentNode} holder */
const stateOf = (holder) => holder.querySelector("[data-state]")?.getAttribute("data-state");

/** @param {HTMLElement} shown */
async function refresh(shown) {
  const answer = await fetch(from);
  const fetched = document.createElement("template");
  fetched.innerHTML = await answer.text();
  if (!answer.ok || stateOf(fetched.content) === stateOf(shown)) return;
  const focused = shown.contains(document.activeElement);
  shown.replaceChildren(fetched.content);
  if (focused) shown.querySelector("button")?.focus();
}

async function look() {
  // While the server is away, the card stays as it was.
  if (card && !document.hidden) await refresh(card).catch(() => {});
  setTimeout(look, BETWEEN_LOOKS);
}

setTimeout(look, BETWEEN_LOOKS);
