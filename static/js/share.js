// Copying and sharing the link. On plain HTTP there is no clipboard API and no share sheet.
import { notify } from "./notice.js";

document.documentElement.toggleAttribute("data-can-share", Boolean(navigator.share));

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  // Where neither way works, the link is at least selected.
  field.focus();
  field.setSelectionRange(0, field.value.length);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    if (!document.execCommand("copy")) return;
  }
  notify(button.dataset.done);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (button?.dataset.copy) copy(button);
  // Closing the share sheet rejects, and is no fault.
  else if (button) navigator.share({ url: button.dataset.share }).catch(() => {});
});
