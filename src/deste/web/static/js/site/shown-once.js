/** Secrets that the room keeps only a hash of, and so can show only once. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { linkField } from "../lib/link-field.js";
import { asked } from "./forms.js";

/** @param {string} title @param {string} advice @param {string} secret */
export function showOnce(title, advice, secret) {
  const field = el("div", { class: "secret" }, linkField(title, secret));
  return asked(title, [el("p", {}, advice), field], t("Done"), { style: "primary", cancel: false });
}

/** @param {string} code */
export function showRecoveryCode(code) {
  const advice = t(
    "Write this code down and keep it safe. The room has no e-mail, so the code is how you get back in if you forget your password. It is shown only now.",
  );
  return showOnce(t("Recovery code"), advice, code);
}
