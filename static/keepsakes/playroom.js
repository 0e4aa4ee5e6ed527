// Opens a room of the house across the whole screen, and brings its drawing to life.
import { pageIn } from "./dialogs.js";
import { moveThingsIn } from "./moving.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("playroom"));
const open = pageIn(dialog, () => !document.getElementById(`room-${name}`));
let name = "";

moveThingsIn(dialog);

document.addEventListener("click", (event) => {
  const way = event.target instanceof Element && event.target.closest('a[data-playroom], button[form="look-inside"]');
  if (!way) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (document.getElementById("look-inside"));
  name = way.getAttribute("value") ?? new URL(/** @type {HTMLAnchorElement} */ (way).href).searchParams.get("room") ?? "";
  open(`${form.action}?room=${name}`);
});

// What a symbol holds can be neither touched nor focused, so the scene gets a copy of it.
dialog.addEventListener("shown", () => {
  const scene = /** @type {SVGElement} */ (dialog.querySelector(".scene"));
  const symbol = document.querySelector(scene.querySelector(":scope > use:only-child")?.getAttribute("href") ?? "#none");
  if (!symbol) return;
  for (const { name, value } of symbol.attributes) if (!["id", "viewBox"].includes(name)) scene.setAttribute(name, value);
  scene.replaceChildren(...[...symbol.children].map((part) => part.cloneNode(true)));
  for (const part of scene.querySelectorAll("[id]")) part.removeAttribute("id");
  for (const toy of scene.querySelectorAll("[data-toy]")) {
    toy.setAttribute("role", "button");
    toy.setAttribute("tabindex", "0");
    toy.setAttribute("aria-label", scene.getAttribute(`data-${toy.getAttribute("data-toy")}`) ?? "");
  }
});
