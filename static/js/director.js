// Plays a message's events on the position that is on the screen, before htmx morphs to the new one.
import { keepAwake } from "./awake.js";
import { cue, narrate, tellCalls } from "./cues.js";
import { keepFocus, stepAside } from "./focus.js";
import { handOver } from "./handover.js";
import { outdateMenu } from "./menu.js";
import { motion } from "./motion.js";
import { notify } from "./notice.js";
import { voices } from "./preferences.js";
import { sound } from "./sound.js";
import { stageFor } from "./stage.js";
import { ignoreTaps, settle, tapAnswered } from "./taps.js";
import { teller } from "./teller.js";
import { told } from "./voice.js";

const room = () => document.getElementById("room");

/** A fault in an animation must not keep the position from the screen. */
async function attempt(step) {
  try {
    return await step();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

let lastTurn = Promise.resolve();

/** Messages play one after another, whichever way they came. */
export function inTurn(task) {
  lastTurn = lastTurn.then(task).catch(reportError);
  return lastTurn;
}

/** Resolves, once the events have played, to what must be called after the morph. */
export async function direct(html, behind) {
  const message = document.createElement("template");
  message.innerHTML = html;
  const next = message.content.getElementById("room");
  const lines = [...message.content.querySelectorAll("#events li")];
  const events = lines.map((line) => JSON.parse(line.dataset.event));
  const before = { ...room().dataset };
  const moved = next.dataset.version !== before.version;
  const release = moved ? ignoreTaps() : () => {};
  const show = { ...motion(behind), room: room(), next, events };
  tapAnswered();

  const notice = message.content.getElementById("notice");
  if (notice) notify(notice.textContent);
  if (message.content.getElementById("calls")) outdateMenu();
  const game = await attempt(() => stageFor(next));
  if (moved) stepAside();
  for (const [index, event] of events.entries()) {
    // The picture waits for the voice, unless newer moves wait for the picture.
    if (index && !behind()) await told();
    show.sentence = lines[index].textContent;
    show.sound = voices(event.seat) && behind() < 2 ? sound : () => {};
    const voice = teller(show.sentence, () => voices(event.seat) && !behind());
    Object.assign(show, { say: voice.say, tell: voice.soon });
    narrate(show.sentence);
    if (game?.sounds[event.type]) show.sound(game.sounds[event.type]);
    if (before.status === "playing") await attempt(() => game?.events[event.type]?.(event, show));
    voice.finish(index === events.length - 1 && Boolean(next.querySelector("[data-say]")));
  }

  const refocus = keepFocus(game);
  game?.unlabel?.();

  return async (morphed) => {
    show.clear();
    // A screen reader drops what it is saying when the focus moves, so that comes first.
    attempt(() => game?.label?.(room()));
    attempt(refocus);
    if (morphed && moved) {
      settle();
      handOver(room(), before.turn);
      cue(room(), before);
      attempt(() => narrate(game?.confide?.(room())));
    }
    if (morphed) document.dispatchEvent(new Event("morphed"));
    tellCalls();
    keepAwake();
    if (morphed && room().dataset.status === "playing") {
      await attempt(() => game?.settled?.({ ...show, room: room(), say: teller("", () => voices(room().dataset.turn) && !behind()).say }));
    }
    release();
  };
}
