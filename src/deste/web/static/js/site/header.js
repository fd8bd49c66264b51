/** Closes the language menu on Escape or a click elsewhere. */

import { find } from "../lib/dom.js";

const menu = find(".language-menu", HTMLDetailsElement);

document.addEventListener("click", (event) => {
  if (!event.composedPath().includes(menu)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  menu.open = false;
  find("summary", HTMLElement, menu).focus();
});
