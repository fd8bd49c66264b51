/** A seat's name plate. */

import { el } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { levelName } from "../lib/rules-text.js";
import { colourOf, seatName } from "./seating.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @param {Scene} scene @param {number} seat */
export function avatar(scene, seat) {
  const { kind } = scene.seats[seat];
  const initial = [...seatName(scene, seat)][0].toLocaleUpperCase(language);
  const colour = kind === "open" ? null : colourOf(scene, seat);
  const picture = kind === "person" ? initial : icon(kind === "bot" ? "bot" : "plus");
  return el("span", { class: "avatar", "data-colour": colour, "aria-hidden": true }, picture);
}

/** The small print under a name. @param {Scene} scene @param {number} seat @param {boolean} [online] */
export function describeSeat(scene, seat, online = true) {
  const sitter = scene.seats[seat];
  const partner = scene.seat !== null && seat !== scene.seat && colourOf(scene, seat) === colourOf(scene, scene.seat);
  /** @type {(string | number | false | null)[]} */
  const remarks = [partner && t("Partner")];
  if (sitter.kind === "bot") remarks.push(levelName(sitter.level));
  if (sitter.kind === "person") {
    const absence = sitter.left ? t("Has left") : sitter.away ? t("Away") : !online && t("Offline");
    if (absence && scene.status !== "over") return absence;
    remarks.push(sitter.guest && seat !== scene.seat && t("Guest"), sitter.rating);
  }
  return remarks.filter(Boolean).join(" · ");
}

/** @param {Scene} scene @param {number} seat @param {string} remark */
export function nameplate(scene, seat, remark) {
  const name = seatName(scene, seat);
  return el("span", { class: "who" }, el("bdi", { class: "name", title: name }, name), el("small", {}, remark));
}
