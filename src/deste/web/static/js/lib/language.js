/** Makes the buttons of templates/parts/languages.html switch the language, and closes the site's menu of them. */

import { ApiError, api } from "./api.js";
import { find } from "./dom.js";

export function setUpLanguageButtons() {
  for (const button of document.querySelectorAll("[data-language]")) {
    button.addEventListener("click", async () => {
      try {
        await api("PUT", `/language/${button.getAttribute("data-language")}`);
        location.reload();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        alert(error.message);
      }
    });
  }
  const menu = document.querySelector(".language-menu");
  if (menu instanceof HTMLDetailsElement) closeWhenLeft(menu);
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
