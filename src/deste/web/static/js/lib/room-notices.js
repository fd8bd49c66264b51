/** What the room tells a visitor on every page: its announcement, and their own mute, ban or new name. */

import { api } from "./api.js";
import { el, fill, find } from "./dom.js";
import { t } from "./i18n.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ kind: string, text: string }} Notice */

/** @param {Notice} notice */
function dismiss({ kind, text }) {
  // If this fails, they are only told once more.
  if (kind === "renamed") api("DELETE", "/api/me/former-name").catch(() => {});
  else remember(`read.${kind}`, text);
}

/** Over a table there is no room to spare, so there each can be put away. @param {Notice[]} notices */
export function showRoomNotices(notices) {
  const area = find("#room-notices");
  const floating = area.matches(".floating");
  const shown = notices.filter(({ kind, text }) => !floating || recall(`read.${kind}`, "") !== text);
  /** @param {Notice} notice */
  function draw(notice) {
    const onclick = () => {
      dismiss(notice);
      showRoomNotices(shown.filter((other) => other !== notice));
    };
    const closable = floating || notice.kind === "renamed";
    const close = closable && el("button", { type: "button", class: "button small", onclick }, t("Got it"));
    return el("div", { "data-kind": notice.kind }, el("p", { dir: "auto" }, notice.text), close);
  }
  fill(area, shown.map(draw)).hidden = shown.length === 0;
}

/** Gives the notices that came with the page their buttons. */
export function setUpRoomNotices() {
  const drawn = [...document.querySelectorAll("#room-notices [data-kind]")];
  const read = (/** @type {Element} */ each) => ({
    kind: each.getAttribute("data-kind") ?? "",
    text: each.textContent ?? "",
  });
  if (drawn.length > 0) showRoomNotices(drawn.map(read));
}
