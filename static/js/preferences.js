// What this device remembers for itself. A private window may refuse to store anything.
const session = new Map();

export function recall(name) {
  try {
    return session.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  session.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // It lasts as long as the page, then.
  }
}

/** Wires the switch `#<name>-switch`, and gives a function that says whether it is on. */
export function preference(name, byDefault, switched) {
  const button = document.getElementById(`${name}-switch`);
  const isOn = () => (recall(name) ? recall(name) === "on" : byDefault());
  const show = () => button?.setAttribute("aria-pressed", isOn());
  button?.addEventListener("click", () => {
    remember(name, isOn() ? "off" : "on");
    show();
    switched(isOn());
  });
  document.getElementById("menu-button")?.addEventListener("click", show);
  show();
  return isOn;
}

/** Each seat has one device that sounds and speaks for it, so phones on one table do not echo. */
export const voices = (colour) => Boolean(document.querySelector(`#calls[data-voices~="${colour}"]`));
