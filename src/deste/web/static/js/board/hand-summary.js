/** The breakdown that lies on the felt between two hands. */

import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { clearNote } from "./notices.js";
import { breakdown } from "./scores.js";

export function closeSummary() {
  const holder = find("#summary");
  holder.hidden = true;
  holder.dispatchEvent(new Event("close"));
}

/**
 * Resolves once it has closed, by itself or at the player's wish.
 * @param {import("./types.js").Scene} scene @param {import("./types.js").TableEvent} handEnd @param {number} ms
 * @returns {Promise<void>}
 */
export function showSummary(scene, handEnd, ms) {
  closeSummary();
  clearNote();
  const holder = find("#summary");
  const title = el("h2", {}, t("Hand {number}", { number: handEnd.hand_number }));
  const head = el(
    "div",
    { class: "dialog-head" },
    title,
    button(t("Continue"), closeSummary, { class: "button small" }),
  );
  fill(holder, head, breakdown(scene, { ...handEnd, scores: handEnd.scores }, handEnd.totals)).hidden = false;
  return new Promise((resolve) => {
    // Someone who has moved the focus into it is still reading.
    const timer = setTimeout(() => holder.contains(document.activeElement) || closeSummary(), ms);
    const closed = () => {
      clearTimeout(timer);
      resolve();
    };
    holder.addEventListener("close", closed, { once: true });
  });
}
