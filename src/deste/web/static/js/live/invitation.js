/** Links to pass on: the invitation, and the one that carries a guest's seat to another browser. */

import { attempt, openDialog } from "../board/notices.js";
import { ApiError, api } from "../lib/api.js";
import { becomeCarriedGuest, takeCarryCode } from "../lib/carry.js";
import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, sentence } from "../lib/keyed.js";
import { canShare, linkField, share } from "../lib/link-field.js";
import { url } from "../lib/urls.js";

/** @typedef {import("./page.js").LivePage} LivePage */

const MOST_RETRY_MS = 15_000;

/** @param {LivePage} page @param {{ url: string, loopback: boolean }} table @param {() => void} onFailure */
function invitationParts(page, { url: link, loopback }, onFailure) {
  const advice = t("Only this computer can open the link. To let friends in, start the room with {command}.");
  const picture = { alt: t("The link as a QR code"), width: 148, height: 148, onerror: onFailure };
  const send = () => share(link, t("Come and play cards with me."));
  return [
    el("img", { src: url(`${page.path}/qr.svg`), ...picture }),
    el(
      "div",
      { class: "stack" },
      el("p", {}, t("Send this link, or let a friend scan the code.")),
      canShare() && !loopback && button(t("Share"), send, { class: "button primary" }),
    ),
    linkField(t("Invitation link"), link),
    loopback &&
      el("p", { class: "notice" }, sentence(advice, { command: el("code", {}, "deste serve --host 0.0.0.0") })),
  ];
}

/** It keeps asking for the link for as long as it is on the page. @param {LivePage} page */
export function invitation(page) {
  const holder = el("div", { class: "invitation" });
  let failures = 0;
  const retry = () => {
    setTimeout(() => holder.getClientRects().length && load(), Math.min(1000 * 2 ** failures++, MOST_RETRY_MS));
  };
  async function load() {
    try {
      fill(holder, invitationParts(page, await api("GET", page.path), retry));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(holder, el("p", { class: "notice", role: "status" }, t("The link could not be fetched. Trying again…")));
      retry();
    }
  }
  load();
  return holder;
}

/** @param {LivePage} page */
export function offerCarry(page) {
  return attempt(async () => {
    const [table, { code }] = await Promise.all([api("GET", page.path), api("POST", "/api/handovers")]);
    openDialog(
      t("Continue in another browser"),
      el(
        "p",
        {},
        t("Open this link in the other browser. It works once, for ten minutes, and whoever opens it plays as you."),
      ),
      linkField(t("Your private link"), `${table.url}#carry=${code}`),
    );
  });
}

/** Becomes the guest whose seat the address carries, if it carries one. */
export async function redeemCarry() {
  const code = takeCarryCode();
  if (code) await attempt(() => becomeCarriedGuest(code));
  return Boolean(code);
}
