// Reads aloud the prompt, the hints and what happens. It never reads the board, so it can give no secret away.
import { onEveryTap } from "./gestures.js";
import { tvSpeaks } from "./loudspeakers.js";
import { preference, voices } from "./preferences.js";

const LONGEST_SENTENCE = 2500;
const MS_PER_LETTER = 75;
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
const voiceFor = (language) =>
  speech?.getVoices().find((voice) => voice.localService && voice.lang.toLowerCase().startsWith(language) && !isAJoke(voice));

/** A kindred language's voice is better than none: a Czech one can read Slovak. */
function fittingVoice() {
  const { lang, dataset } = document.documentElement;
  return voiceFor(lang) ?? (dataset.kin ? voiceFor(dataset.kin) : undefined);
}

export const hasVoice = () => Boolean(fittingVoice());

/** What the screen says now: whose turn it is, what to do, and the sum. */
export function prompt(except) {
  const lines = [...document.querySelectorAll(":is(#room, #door) :is(.prompt p, [data-prompt])")].filter((line) => line !== except);
  // The bubble hides the questions of other deeds, while a rule is only waiting to fade in.
  const shown = lines.map((line) => (line.closest(".prompt") ? line.innerText : line.textContent)).join(" ");
  const more = document.querySelector("#room [data-say]")?.dataset.say;
  return [more, shown].filter(Boolean).join(". ").trim();
}

/** While the last thing begun tells of an event: settles when that has been said. */
let telling;
/** While the TV is speaking: settles when it should have finished. */
let tvTelling;
let interruptions = 0;

function interrupt() {
  interruptions += 1;
  speech?.cancel();
}

function speak(sentence, { interrupts = true, ofTheStory = false } = {}) {
  const voice = fittingVoice();
  if ("story" in document.documentElement.dataset && !ofTheStory) return undefined;
  if (!voice || !sentence || document.querySelector("[data-paused]")) return undefined;
  if (interrupts) interrupt();
  telling = undefined;
  const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang, rate: 0.95 });
  const before = interruptions;
  if (interrupts || !tvTelling) speech.speak(utterance);
  else tvTelling.then(() => before === interruptions && speech.speak(utterance));
  return utterance;
}

const forALittleOne = () => Boolean(document.querySelector("#calls[data-little]"));
const isOn = preference("voice", forALittleOne, (on) => {
  explain();
  if (on) speak(prompt() || button.innerText);
  else interrupt();
});

/** It lets the last event be told to its end, and cuts anything older short. */
export function readAloud(colour, sentences = [prompt()]) {
  if (!isOn() || !voices(colour)) return;
  for (const [index, sentence] of sentences.filter(Boolean).entries()) speak(sentence, { interrupts: !index && !telling });
}

export function readAfter(sentence) {
  if (isOn()) speak(sentence, { interrupts: false });
}

/** What was tapped in order to be heard is read even with the voice switched off. */
export function readOnRequest(sentence) {
  speak(sentence);
}

/** While `html[data-story]` is set, nothing else is read. No words at all end the sentence that is being read. */
export function recite(sentence) {
  interrupt();
  if (isOn() && !tvSpeaks()) speak(sentence, { ofTheStory: true });
}

/** What belongs to this very moment: an event's sentence, or the number of a hop. */
export function readNow(words) {
  const utterance = isOn() && speak(String(words));
  if (!utterance) return;
  telling = new Promise((said) => {
    utterance.onend = utterance.onerror = said;
    // Some voices never report their end.
    setTimeout(said, LONGEST_SENTENCE);
  });
}

/** The TV says these words. This page keeps pace with it, and holds back lines of its own until the TV has finished. */
export function leaveToTv(words, { interrupts = false } = {}) {
  if (interrupts) interrupt();
  const lasts = Math.min(String(words).length * MS_PER_LETTER, LONGEST_SENTENCE);
  const said = Promise.resolve(interrupts ? undefined : tvTelling)
    .then(() => new Promise((done) => setTimeout(done, lasts)))
    .then(() => tvTelling === said && (tvTelling = undefined));
  telling = tvTelling = said;
}

export const told = () => tvTelling ?? (speech?.speaking ? telling : undefined);

/** With no voice to read in, the switch says how to get one. */
function explain() {
  if (!button) return;
  button.hidden = false;
  document.getElementById("no-voice")?.remove();
  if (!isOn() || fittingVoice()) return button.removeAttribute("aria-describedby");
  document.getElementById("preferences").append(document.getElementById("no-voice-words").content.cloneNode(true));
  button.setAttribute("aria-describedby", "no-voice");
}

explain();
speech?.addEventListener("voiceschanged", explain);
document.getElementById("menu-button")?.addEventListener("click", explain);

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
