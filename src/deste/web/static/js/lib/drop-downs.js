/** Closes the header's menus on Escape or a tap elsewhere. */

import { find } from "./dom.js";

export function setUpDropDowns() {
  for (const menu of document.querySelectorAll("details")) {
    if (menu.matches(".drop-down")) closeWhenLeft(menu);
  }
}

/** @param {HTMLDetailsElement} menu */
function closeWhenLeft(menu) {
  /** @param {Event} event */
  function onClick(event) {
    if (!menu.open || event.composedPath().includes(menu)) return;
    menu.open = false;
    // The tap was meant to close the menu, not for whatever lies under it.
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    find("summary", HTMLElement, menu).focus();
  });
}
