/** Links to pass on: the invitation, and the one that carries a guest's seat to another browser. */

import { attempt, openDialog } from "../board/notices.js";
import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, sentence } from "../lib/keyed.js";
import { tablePath } from "./store.js";

/** @param {HTMLInputElement} field */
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

/** @param {string} label @param {string} url */
export function linkField(label, url) {
  const field = el("input", { readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const outcome = el("small", { role: "status" });
  const onCopy = async () => fill(outcome, (await copy(field)) ? t("Copied") : t("Select the link and copy it."));
  return el("div", { class: "link-field" }, field, button(t("Copy"), onCopy), outcome);
}

export function invitation() {
  const holder = el("div", { class: "invitation" });
  attempt(async () => {
    const { url, loopback } = await api("GET", tablePath);
    const advice = t("Only this computer can open the link. To let friends in, start the room with {command}.");
    fill(
      holder,
      el("img", { src: `${tablePath}/qr.svg`, alt: t("The link as a QR code"), width: 148, height: 148 }),
      el("p", {}, t("Send this link, or let a friend scan the code.")),
      linkField(t("Invitation link"), url),
      loopback &&
        el("p", { class: "notice" }, sentence(advice, { command: el("code", {}, "deste serve --host 0.0.0.0") })),
    );
  });
  return holder;
}

export function offerCarry() {
  return attempt(async () => {
    const [{ url }, { code }] = await Promise.all([api("GET", tablePath), api("POST", "/api/handovers")]);
    openDialog(
      t("Continue in another browser"),
      el(
        "p",
        {},
        t("Open this link in the other browser. It works once, for ten minutes, and whoever opens it plays as you."),
      ),
      linkField(t("Your private link"), `${url}#carry=${code}`),
    );
  });
}

/** Becomes the guest whose seat the address carries, if it carries one. */
export async function redeemCarry() {
  const code = new URLSearchParams(location.hash.slice(1)).get("carry");
  if (!code) return false;
  history.replaceState(null, "", location.pathname);
  await attempt(() => api("POST", "/api/handovers/redeem", { code }));
  return true;
}
