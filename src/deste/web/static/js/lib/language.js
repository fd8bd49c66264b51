/** Makes the buttons of templates/parts/languages.html switch the language. */

const YEAR_SECONDS = 365 * 24 * 60 * 60;

export function setUpLanguageButtons() {
  for (const button of document.querySelectorAll("[data-language]")) {
    button.addEventListener("click", () => {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API does not exist on plain HTTP
      document.cookie = `deste_lang=${button.getAttribute("data-language")}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
      location.reload();
    });
  }
}
