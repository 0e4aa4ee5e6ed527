// Plays a message's events on the position that is on the screen, before htmx morphs to the new one.
import { keepAwake } from "./awake.js";
import { cue, narrate, tellCalls } from "./cues.js";
import { keepFocus, stepAside } from "./focus.js";
import { handOver } from "./handover.js";
import { outdateMenu } from "./menu.js";
import { motion } from "./motion.js";
import { notify } from "./notice.js";
import { attempt, perform } from "./performance.js";
import { voices } from "./preferences.js";
import { glideSeats } from "./seats.js";
import { stageFor } from "./stage.js";
import { ignoreTaps, settle, tapAnswered } from "./taps.js";
import { readNow } from "./voice.js";

const room = () => document.getElementById("room");

let lastTurn = Promise.resolve();
let breath = Promise.resolve();

/** Ends the task, so that a slow phone can draw, or take a tap, between two pieces of work. */
const breathe = () => new Promise((resume) => setTimeout(resume));

/** Messages play one after another, whichever way they came. */
export function inTurn(task) {
  lastTurn = lastTurn.then(task).catch(reportError);
  return lastTurn;
}

/** Resolves, once the events have played, to what must be called after the morph. */
export async function direct(html, behind) {
  await breath;
  const message = document.createElement("template");
  message.innerHTML = html;
  const next = message.content.getElementById("room");
  const before = { ...room().dataset };
  const moved = next.dataset.version !== before.version;
  const release = moved ? ignoreTaps() : () => {};
  const show = { ...motion(behind), room: room(), next };
  tapAnswered();

  const notice = message.content.getElementById("notice");
  if (notice) notify(notice.textContent);
  if (message.content.getElementById("calls")) outdateMenu();
  const game = await attempt(() => stageFor(next));
  if (moved) stepAside();
  await perform(message.content, game, show, behind, voices);

  const refocus = keepFocus(game);
  const glide = glideSeats(show);
  game?.unlabel?.();

  return async (morphed) => {
    show.clear();
    attempt(() => game?.label?.(room()));
    attempt(glide);
    if (moved) await (breath = breathe());
    // A screen reader drops what it is saying when the focus moves, so that comes first.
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
      await attempt(() => game?.settled?.({ ...show, room: room(), say: (words) => voices(room().dataset.turn) && !behind() && readNow(words) }));
    }
    release();
  };
}
