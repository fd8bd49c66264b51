/** Makes the buttons of templates/parts/languages.html switch the language. */

import { ApiError, api } from "./api.js";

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
}
