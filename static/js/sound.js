// The loudspeaker, and its switch.
import { onEveryTap } from "./gestures.js";
import { preference } from "./preferences.js";
import { play } from "./tones.js";

let audio;

const isOn = preference("sound", () => true, () => followTheSwitch("gain"));
// loudspeakers.js reads this one off its button.
preference("afar", () => false, () => {});

export function sound(name, detail) {
  if (audio?.state === "running" && isOn() && !document.hidden) play(audio, name, detail);
}

/** Starts or stops the loudspeaker, and then plays that sound, if one is named. */
function followTheSwitch(name) {
  if (!window.AudioContext) return;
  // An iPhone on silent mutes all but "playback". That also pauses other music, so it is held only while sound is on.
  if (navigator.audioSession) navigator.audioSession.type = isOn() ? "playback" : "auto";
  const followed = isOn() ? (audio ??= new AudioContext()).resume() : audio?.suspend();
  followed?.then(() => name && sound(name), () => {});
}

// A browser lets a page sound only after a tap, and stops it again when the phone sleeps.
onEveryTap(() => followTheSwitch());
document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-sound]")?.dataset.sound;
  if (name) followTheSwitch(name);
});
