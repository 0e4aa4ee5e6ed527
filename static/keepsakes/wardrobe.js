// Opens presents and the wardrobe.
import { pageIn } from "./dialogs.js";

const open = pageIn(/** @type {HTMLDialogElement} */ (document.getElementById("dressing-room")));

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-wardrobe]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  open(link.href);
});
