/** Choices and reasons, with their cards drawn in the text. The server sends a reason's sentence translated. */

import { chip } from "../board/cards.js";
import { callLabel } from "../games/index.js";
import { el } from "../lib/dom.js";
import { formatNumber } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";

/** @param {string[]} words an action's cards, or a call */
export function actionChips(words) {
  const parts = words.map((word) => (callLabel(word) ? el("b", {}, callLabel(word)) : chip(word)));
  return el("span", { class: "chips" }, parts);
}

/** @param {number} points @param {boolean} [signed] */
export function formatPoints(points, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return formatNumber(points, { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay });
}

/** @param {number} percent */
export function formatPercent(percent) {
  return formatNumber(percent / 100, { style: "percent" });
}

/** @param {import("./types.js").Reason} reason */
export function reasonSentence(reason) {
  const used = [...reason.sentence.matchAll(/\{(\w+)\}/g)].map((found) => found[1]);
  // A card may be named twice, and an element can stand in only one place.
  const values = used.map((name) => drawValue(name, reason[name]));
  let place = 0;
  const numbered = reason.sentence.replace(/\{\w+\}/g, () => `{${place++}}`);
  return sentence(numbered, Object.fromEntries(values.entries()));
}

/** @param {string} name @param {string | number} value */
function drawValue(name, value) {
  if (typeof value === "string") return actionChips(value.split(" "));
  if (name.endsWith("_percent")) return formatPercent(value);
  return name.endsWith("_average") ? formatPoints(value) : formatNumber(value);
}
