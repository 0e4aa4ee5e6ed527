// What the page remembers of a child's taps, where they lay the dice and hop by hand.
const page = document.documentElement;
const hopButton = () => document.getElementById("hop");
let tapped = "";
let owed = 0;

/** The die that was tapped on this device, told once. The event says only how the dice end up. */
export function dieTapped() {
  const face = tapped;
  tapped = "";
  return face;
}

// The page ignores taps while it moves. A hop decides nothing, so one that comes early is kept and made next.
addEventListener(
  "click",
  ({ target }) => {
    const button = target instanceof Element && target.closest("#room button");
    if (!(button instanceof HTMLButtonElement)) return;
    const busy = "busy" in page.dataset;
    if (busy && button === hopButton()) owed += 1;
    if (!busy && button.value.startsWith("lay:")) tapped = button.value.slice("lay:".length);
  },
  true,
);

new MutationObserver(() => {
  if ("busy" in page.dataset || !owed) return;
  owed = hopButton() ? owed - 1 : 0;
  hopButton()?.click();
}).observe(page, { attributeFilter: ["data-busy"] });
