// Waits at a house's door. Once somebody has answered, the same address leads in, or says no.
const BETWEEN_LOOKS = 1000;

async function look() {
  const answer = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (!answer || answer.ok || answer.status >= 500) setTimeout(look, BETWEEN_LOOKS);
  else location.reload();
}

setTimeout(look, BETWEEN_LOOKS);
