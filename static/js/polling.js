// Long polling, for a network that blocks websockets.
import { direct, inTurn } from "./director.js";
import { flyAll } from "./flights.js";
import { followTheRoom } from "./following.js";

const LONGEST_ANSWER = 7000;
// Answers that come at once, again and again, mean a fault somewhere: the pause then grows.
const AT_ONCE = 250;
const PAUSES = [0, 0, 0, 100, 200, 400, 1000];
const TAG = /<template data-seen="?(\w+)"?><\/template>/;
const REACTIONS = /<template data-reactions="?([\w: ]*?)"? data-bookmark="?(\w+)"?><\/template>/;
const line = document.getElementById("line");
let run = null;
let answering = false;

/** Whether positions come this way now, so that taps must go by POST. */
export const isPolling = () => answering;

export function stopPolling() {
  run?.abort();
  run = null;
  answering = false;
}

async function show(html, behind) {
  const finish = await direct(html, behind);
  await htmx.swap({ sourceElement: line, target: "#room", swap: "outerMorph", text: html, transition: false });
  finish(true);
}

/** Polls until it is stopped or fails. `heard` is called at every answer, `lost` at the failure. */
export async function poll(heard, lost) {
  if (run) return;
  const mine = (run = new AbortController());
  let [seen, bookmark, waiting, hasty, timer] = ["", "", 0, 0];
  try {
    for (;;) {
      const pause = PAUSES[Math.min(hasty, PAUSES.length - 1)];
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
      const asked = performance.now();
      timer = setTimeout(() => mine.abort(), LONGEST_ANSWER);
      const body = new URLSearchParams({ seen, bookmark });
      const answer = await fetch(line.dataset.socket.replace("/ws?", "/poll?"), { method: "POST", body, signal: mine.signal });
      if ([404, 410].includes(answer.status)) await followTheRoom();
      if (!answer.ok) break;
      const text = await answer.text();
      clearTimeout(timer);
      const [mark = "", tag = seen] = text.match(TAG) ?? [];
      // Somebody else's page, such as a hotel's login.
      if (text && !mark) break;
      const [apart = "", reactions = "", read = bookmark] = text.match(REACTIONS) ?? [];
      const html = text.replace(mark, "").replace(apart, "");
      [seen, bookmark] = [tag, read];
      hasty = performance.now() - asked < AT_ONCE && !reactions ? hasty + 1 : 0;
      flyAll(reactions);
      answering = true;
      heard();
      if (!html) continue;
      waiting += 1;
      inTurn(async () => {
        waiting -= 1;
        if (run === mine) await show(html, () => waiting);
      });
    }
  } catch {
    // The network is down, or the poll was stopped.
  }
  clearTimeout(timer);
  if (run !== mine) return;
  stopPolling();
  lost();
}
