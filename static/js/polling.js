// Long polling, for a network that blocks websockets.
import { direct, inTurn } from "./director.js";

const LONGEST_ANSWER = 7000;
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
  let [seen, waiting, timer] = ["", 0];
  try {
    for (;;) {
      timer = setTimeout(() => mine.abort(), LONGEST_ANSWER);
      const body = new URLSearchParams({ seen });
      const answer = await fetch(line.dataset.socket.replace("/ws?", "/poll?"), { method: "POST", body, signal: mine.signal });
      if ([404, 410].includes(answer.status)) location.reload();
      if (!answer.ok) break;
      const html = await answer.text();
      clearTimeout(timer);
      seen = answer.headers.get("etag");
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
