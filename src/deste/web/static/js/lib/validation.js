/** A browser words its complaints about a form in its own language. This gives it the page's. */

import { t, tn } from "./i18n.js";

/** @param {HTMLInputElement} input */
function complaint({ validity, type, min, max, minLength, title }) {
  if (validity.valueMissing && !validity.badInput) return t("Fill this in.");
  if (validity.tooShort) return tn("Write at least {n} character.", "Write at least {n} characters.", minLength);
  if (type === "number" && min && max) return t("Write a whole number from {low} to {high}.", { low: min, high: max });
  return title || t("This value cannot be used.");
}

export function translateFormErrors() {
  /** @type {Set<HTMLInputElement>} */
  const marked = new Set();
  /** @param {Event} event */
  function mark({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    input.setCustomValidity(complaint(input));
    marked.add(input);
  }
  // A marked field stays invalid until it is cleared. Sending a form by Enter counts as a click on its button.
  function clear() {
    for (const input of marked) input.setCustomValidity("");
    marked.clear();
  }
  addEventListener("invalid", mark, true);
  addEventListener("input", clear, true);
  addEventListener("click", clear, true);
}
