// Goes from the numeric address to the server's lasting name, if this device can reach it.
// The page works meanwhile. Once somebody has begun to use it, going is left to the next page.
const name = document.querySelector("meta[name=lasting-origin]")?.getAttribute("content");
let touched = false;

function isInUse() {
  const fields = [...document.querySelectorAll("input"), ...document.querySelectorAll("textarea")];
  const typedIn = fields.filter((field) => ["text", "search", "textarea"].includes(field.type));
  return touched || typedIn.some((field) => field.value !== field.defaultValue);
}

async function go() {
  const probe = await fetch(`${name}/name/probe`, { credentials: "omit" });
  if (!probe.ok || isInUse()) return;
  const body = new URLSearchParams({ to: location.pathname + location.search });
  const ticket = await fetch("/name/ticket", { method: "POST", body });
  const address = await ticket.text();
  if (ticket.ok && !isInUse()) location.replace(address + location.hash);
}

for (const kind of ["pointerdown", "click", "keydown", "input"]) {
  addEventListener(kind, () => (touched = true), { capture: true, passive: true });
}

// An app on the home screen belongs to its address, and would open any other in a browser.
if (!matchMedia("(display-mode: standalone)").matches) go().catch(() => {});
