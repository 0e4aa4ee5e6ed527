// The room's link leads nowhere. If it was replaced while this device was at the table, the server gives the new one.
const { here, tv, relinkable } = /** @type {HTMLElement} */ (document.getElementById("line")).dataset;

export async function followTheRoom() {
  if (relinkable === undefined) return location.reload();
  const answer = await fetch(`${here}/follow`, { method: "POST" }).catch(() => undefined);
  if (answer?.ok && answer.redirected) location.replace(tv === undefined ? answer.url : `${answer.url}/tv`);
  else location.reload();
}
