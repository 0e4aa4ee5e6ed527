// The TV's one button. A browser lets a page sound only after a click, so the phones go on speaking until then.
import { connect } from "./connection.js";
import { cue } from "./cues.js";
import { hasVoice } from "./voice.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [line, button] = [part("line"), part("tv-sound")];
const isOn = () => button.getAttribute("aria-pressed") === "true";

/** The socket's address says what this TV does, so the phones take over again when the socket closes. */
function tellTheTable() {
  const does = hasVoice() ? "=speaks" : "=sounds";
  const socket = line.dataset.socket?.replace(/&tv(=\w+)?/, `&tv${isOn() ? does : ""}`);
  if (socket === line.dataset.socket) return;
  line.dataset.socket = socket;
  connect();
}

button.addEventListener("click", () => {
  button.setAttribute("aria-pressed", String(!isOn()));
  button.classList.remove("glow");
  tellTheTable();
  if (isOn()) cue(part("room"), {});
  else window.speechSynthesis?.cancel();
});
window.speechSynthesis?.addEventListener("voiceschanged", tellTheTable);
button.hidden = false;
