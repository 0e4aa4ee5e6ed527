// Waits at a shut door: a house that has not answered the bell, or one that is deleted. Once the
// same address answers otherwise, it leads in, or says no.
const SHUT = Number(document.querySelector("main")?.dataset.error ?? 200);
// A bell is answered soon, and a deleted house perhaps never.
const BETWEEN_LOOKS = SHUT === 200 ? 1000 : 3000;

async function look() {
  const answer = document.hidden ? null : await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (!answer || answer.status === SHUT || answer.status >= 500) setTimeout(look, BETWEEN_LOOKS);
  else location.reload();
}

setTimeout(look, BETWEEN_LOOKS);
