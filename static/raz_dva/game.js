// What each event of a race looks like.
import { spoken } from "../js/speech.js";
import { keepCount } from "./counters.js";
import { asked, laid, offered, picked, rolled, solved, sorted, starts, tied } from "./dice.js";
import { countOut } from "./dots.js";
import { follow, mindful } from "./meanwhile.js";
import { carried, caught, freed, home, hopped, rouse, slid, stayed, walked } from "./pawns.js";
import { nameStones } from "./stones.js";
import "./ways.js";

export { unlabel } from "./stones.js";

/** What the page adds to each position. */
export function label(room) {
  rouse(room);
  nameStones(room);
  keepCount(room);
}

export function settled(show) {
  follow(show.next);
  return countOut(show);
}

// On the dice and not on an answer, which a second Enter would give.
export const firstStop = (room) => room.querySelector("#roll, #hop") ?? room.querySelector("#dice");

/** The worked answer, which is otherwise only seen. */
export const confide = (room) => room.querySelector(".answers .shown") && room.querySelector("#dots figcaption")?.textContent;

const told = { tied, starts, picked, laid, solved, sorted, walked, stayed, slid, caught, freed, carried, home };

/** Only the voice says it: the bubble is about to show the help. */
const encourage = (_event, show) => show.tell();

export const events = mindful({
  missed: encourage,
  helped: encourage,
  rolled, // Its sentence would give the dice away before they land.
  offered,
  asked,
  hopped, // The count stands in for its sentence.
  ...spoken(told),
});

export const sounds = {
  rolled: "dice",
  asked: "dice",
  offered: "dice",
  picked: "flip",
  laid: "hop",
  solved: "gain",
  slid: "slide",
  caught: "slide",
  freed: "pair",
  carried: "door",
  home: "pair",
};
