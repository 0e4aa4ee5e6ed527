// The lobby is read aloud: each new thing that it asks of this device, once. It also looks after a guest who comes too late.
import { narrate } from "./cues.js";
import { focusOn } from "./focus.js";
import { prompt, readNow } from "./voice.js";

let said = "";
let wasPlaying = false;
let typed = "";

function read() {
  const asked = document.querySelector("#lobby [data-prompt]");
  const sentence = asked ? prompt() : "";
  // The end of a game is told with its move.
  if (sentence && sentence !== said && !wasPlaying) readNow(sentence);
  said = sentence;
  wasPlaying = Boolean(document.querySelector('#room[data-status="playing"]'));
}

/** The figure that was tapped waits for its age, and can no longer hold the focus. */
function followTheQuestion() {
  const asked = document.querySelector("[data-only-age] [data-prompt]");
  if (asked && document.activeElement?.matches("body, [inert] *")) focusOn(asked);
}

/** The game has begun without this guest, who may have been typing a name. */
function tellTheLatecomer() {
  const field = document.getElementById("next-name");
  if (field instanceof HTMLInputElement) field.value = typed;
  const sentence = document.querySelector("#next-game h2, #no-seat")?.textContent;
  if (!sentence) return;
  narrate(sentence);
  readNow(sentence);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "join-name") typed = target.value;
});

document.addEventListener("morphed", () => {
  if (said && !document.getElementById("lobby")) tellTheLatecomer();
  read();
  followTheQuestion();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#lobby [data-prompt]")) readNow(prompt());
});

// Some browsers list their voices only after a moment.
if (window.speechSynthesis?.getVoices().length === 0) {
  speechSynthesis.addEventListener("voiceschanged", () => said && readNow(said), { once: true });
}
read();
