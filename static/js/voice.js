// Reads the prompt and the hints aloud. It reads neither events nor the board, so it can give no secret away.
import { onEveryTap } from "./gestures.js";
import { preference, voices } from "./preferences.js";

const speech = window.speechSynthesis;
const button = document.getElementById("voice-switch");

// Apple lists its sheep, organs and robots among the real voices, and often first.
const JOKES = new Set(
  `Albert BadNews Bahh Bells Boing Bubbles Cellos Deranged Eddy Flo Fred GoodNews Grandma Grandpa Hysterical Jester Junior
  Kathy Organ Princess Ralph Reed Rocko Sandy Shelley Superstar Trinoids Whisper Wobble Zarvox`.split(/\s+/),
);

/** Names are translated, so this goes by the id: "com.apple.….BadNews" in Safari, "Bad News (English)" in Chrome. */
const isAJoke = ({ voiceURI = "" }) => JOKES.has(voiceURI.replace(/^.*\.|\(.*| /g, ""));

/** One that runs on the device, since the others send the children's names to a server. */
const fittingVoice = () =>
  speech
    ?.getVoices()
    .find((voice) => voice.localService && voice.lang.toLowerCase().startsWith(document.documentElement.lang) && !isAJoke(voice));

/** What the screen says now: whose turn it is, what to do, and the sum. */
export function prompt(except) {
  const lines = [...document.querySelectorAll("#room :is(.prompt p, [data-prompt])")].filter((line) => line !== except);
  // The bubble hides the questions of other deeds, while a rule is only waiting to fade in.
  const shown = lines.map((line) => (line.closest(".prompt") ? line.innerText : line.textContent)).join(" ");
  const more = document.querySelector("#room [data-say]")?.dataset.say;
  return [more, shown].filter(Boolean).join(". ").trim();
}

function speak(sentence, { interrupts = true } = {}) {
  const voice = fittingVoice();
  if (!voice || !sentence) return;
  if (interrupts) speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang, rate: 0.95 }));
}

const forALittleOne = () => Boolean(document.querySelector("#calls[data-little]"));
const isOn = preference("voice", forALittleOne, (on) => (on ? speak(prompt() || button.innerText) : speech.cancel()));

export function readAloud(colour) {
  if (isOn() && voices(colour)) speak(prompt());
}

export function readAfter(sentence) {
  if (isOn()) speak(sentence, { interrupts: false });
}

/** A word that belongs to this very moment, such as the number of a hop. */
export function count(word) {
  if (isOn()) speak(String(word));
}

function offer() {
  if (button) button.hidden = !fittingVoice();
}

offer();
speech?.addEventListener("voiceschanged", offer);

// iOS drops all speech until some is asked for inside a tap. A blank will do, and only a click is sure to count.
let unlocked = false;
onEveryTap(({ type }) => {
  if (unlocked || !speech) return;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(" "), { voice: fittingVoice() ?? null, volume: 0 }));
  unlocked = type === "click";
});

// A tap on the speech bubble says it again. Choosing a deed changes what it says.
document.addEventListener("click", ({ target }) => target.closest(".prompt") && speak(prompt()));
document.addEventListener("change", ({ target }) => target.closest(".table") && isOn() && speak(prompt()));
