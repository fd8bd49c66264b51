/** Links to pass on: the invitation, and the one that carries a guest's seat to another browser. */

import { attempt, openDialog } from "../board/notices.js";
import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";
import { linkField } from "../lib/link-field.js";

/** @typedef {import("./page.js").LivePage} LivePage */

/** @param {LivePage} page */
export function invitation(page) {
  const holder = el("div", { class: "invitation" });
  attempt(async () => {
    const { url, loopback } = await api("GET", page.path);
    const advice = t("Only this computer can open the link. To let friends in, start the room with {command}.");
    fill(
      holder,
      el("img", { src: `${page.path}/qr.svg`, alt: t("The link as a QR code"), width: 148, height: 148 }),
      el("p", {}, t("Send this link, or let a friend scan the code.")),
      linkField(t("Invitation link"), url),
      loopback &&
        el("p", { class: "notice" }, sentence(advice, { command: el("code", {}, "deste serve --host 0.0.0.0") })),
    );
  });
  return holder;
}

/** @param {LivePage} page */
export function offerCarry(page) {
  return attempt(async () => {
    const [{ url }, { code }] = await Promise.all([api("GET", page.path), api("POST", "/api/handovers")]);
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
