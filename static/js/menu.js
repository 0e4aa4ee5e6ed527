// The menu is large and seldom open, so messages leave it out, and it is fetched when it is wanted.
const LONGEST_WAIT = 800;
const line = document.getElementById("line");
const menu = document.getElementById("menu");
let asked = 0;

async function refresh() {
  const mine = (asked += 1);
  try {
    const answer = await fetch(`${line.dataset.here}/menu?lang=${document.documentElement.lang}`);
    const text = await answer.text();
    if (!answer.ok || mine !== asked) return;
    await htmx.swap({ sourceElement: line, target: "#menu-body", swap: "outerMorph", text, transition: false });
  } catch {
    // Offline, the menu stays as it was.
  }
}

/** Something other than the game has changed. */
export function outdateMenu() {
  if (menu?.open) refresh();
}

document.getElementById("menu-button")?.addEventListener("click", async () => {
  await Promise.race([refresh(), new Promise((done) => setTimeout(done, LONGEST_WAIT))]);
  if (!menu.open) menu.showModal();
});
