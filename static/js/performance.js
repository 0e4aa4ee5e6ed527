// Plays a message's events, each with its sentence and its sound. See "Animation" in docs/games.md.
import { narrate, whisper } from "./cues.js";
import { tvSounds, tvSpeaks } from "./loudspeakers.js";
import { sound } from "./sound.js";
import { teller } from "./teller.js";
import { leaveToTv, readNow, told } from "./voice.js";

/**
 * A fault in an animation must not keep the position from the screen.
 * @template T
 * @param {() => T} step
 * @returns {Promise<Awaited<T> | undefined>}
 */
export async function attempt(step) {
  try {
    return await step();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/**
 * @param {DocumentFragment} message
 * @param {{ events: Record<string, Function>, sounds: Record<string, string> } | undefined} game
 * @param {{ room: HTMLElement, next: HTMLElement }} show It gets the rest of what animations use here.
 * @param {() => number} behind How many messages wait after this one.
 * @param {(seat: string) => boolean} voices Whether this device sounds for that seat.
 */
export async function perform(message, game, show, behind, voices) {
  const lines = [...message.querySelectorAll("#events li")];
  const events = lines.map((line) => JSON.parse(line.getAttribute("data-event") ?? ""));
  const playing = show.room.dataset.status === "playing";
  /** @type {(type: string, event: object) => unknown} */
  const play = (type, event) => game?.events[type]?.(event, show);
  Object.assign(show, { events, narrate, whisper, play });
  for (const [index, event] of events.entries()) {
    // The picture waits for the voice, unless newer moves wait for the picture.
    if (index && !behind()) await told();
    if (!show.room.isConnected) return;
    const sentence = lines[index].textContent ?? "";
    const isPublic = !lines[index].hasAttribute("data-private");
    const sounds = voices(event.seat) && behind() < 2 && !(isPublic && tvSounds()) ? sound : () => {};
    const voice = teller(sentence, (words) => {
      if (behind()) return;
      if (isPublic && tvSpeaks()) leaveToTv(words, { interrupts: voices(event.seat) });
      else if (voices(event.seat)) readNow(words);
    });
    Object.assign(show, { sentence, sound: sounds, say: voice.say, tell: voice.soon });
    narrate(sentence);
    if (game?.sounds[event.type]) sounds(game.sounds[event.type]);
    if (playing) await attempt(() => play(event.type, event));
    voice.finish(index === events.length - 1 && Boolean(show.next.querySelector("[data-say]")));
  }
}
