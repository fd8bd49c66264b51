/** The player's settings in the menu. They are kept in this browser. */

import { tell } from "../board/notices.js";
import { ownSeat } from "../board/seating.js";
import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { canNotify } from "./phone.js";

/** @typedef {import("./page.js").LivePage} LivePage */

/** @param {HTMLInputElement} box */
async function askToNotify(box) {
  if (!box.checked || (await Notification.requestPermission()) === "granted") return;
  box.checked = false;
  remember("notify", false);
  tell(t("The browser does not allow notifications from this site. Its settings can change that."));
}

/** @param {LivePage} page @returns {() => void} draws them */
export function setUpSettings(page) {
  const speed = find("#speed");
  const speeds = [...speed.querySelectorAll("input")];
  for (const choice of speeds) {
    choice.addEventListener("change", () => {
      remember("speed", choice.value);
      page.connection.send({ type: "pace", pace: choice.value });
    });
  }
  for (const box of find("#settings").querySelectorAll("input")) {
    box.checked = recall(box.name, false);
    box.addEventListener("change", () => {
      remember(box.name, box.checked);
      page.update();
    });
  }
  const suitOrder = find("#suit-order", HTMLSelectElement);
  suitOrder.value = recall("suitOrder", suitOrder.value);
  suitOrder.addEventListener("change", () => {
    remember("suitOrder", suitOrder.value);
    page.update();
  });
  const notify = find("#notify input", HTMLInputElement);
  find("#notify").hidden = !canNotify();
  notify.checked &&= canNotify() && Notification.permission === "granted";
  notify.addEventListener("change", () => askToNotify(notify));

  /** @type {string | undefined} */
  let drawnPace;
  return () => {
    const { latest } = page.state;
    if (!latest) return;
    speed.hidden = !latest.table.alone || !ownSeat(latest) || !["playing", "drawing"].includes(latest.status);
    if (drawnPace === latest.table.pace) return;
    drawnPace = latest.table.pace;
    for (const choice of speeds) choice.checked = choice.value === drawnPace;
  };
}
