// Decides when one event's sentence is read aloud.
import { withoutAside } from "./speech.js";

// Long enough for a first hop: where the game counts along, the count stands in for the sentence.
const BREATH = 600;

/**
 * @param {string} sentence
 * @param {(words: string | number) => unknown} read Speaks, if that is up to this device.
 */
export function teller(sentence, read) {
  let due = Boolean(sentence);
  /** @type {number | undefined} */
  let timer;

  /** @param {string | number} words */
  function say(words) {
    due = false;
    read(words);
  }

  const tell = () => due && say(withoutAside(sentence));

  return {
    say,
    /** The bubble shows the sentence, so it gives nothing away. */
    soon() {
      timer ??= setTimeout(tell, BREATH);
    },
    /** @param {boolean} promptSaysIt Whether the next prompt reads out what the bubble has kept back, as it does a sum. */
    finish(promptSaysIt) {
      clearTimeout(timer);
      if (timer || !promptSaysIt) tell();
    },
  };
}
