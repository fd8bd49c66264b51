/** A link in a field, with a button that copies it. */

import { el, fill } from "./dom.js";
import { t } from "./i18n.js";
import { button } from "./keyed.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard.
    return document.execCommand("copy");
  }
}

/** Browsers offer their share sheet only over HTTPS. */
export function canShare() {
  return Boolean(navigator.share);
}

/** @param {string} url @param {string} [text] */
export function share(url, text) {
  // It rejects when the person closes the sheet.
  navigator.share({ url, text }).catch(() => {});
}

/** @param {string} label @param {string} url */
export function linkField(label, url) {
  return copyField(el("input", { readonly: true, value: url, "aria-label": label }));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function copyField(field) {
  field.addEventListener("focus", () => field.select());
  const outcome = el("small", { role: "status" });
  const onCopy = async () => fill(outcome, (await copy(field)) ? t("Copied") : t("Select the link and copy it."));
  return el("div", { class: "link-field" }, field, button(t("Copy"), onCopy), outcome);
}
