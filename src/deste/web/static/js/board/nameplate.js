/** A seat's name plate. */

import { el } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { botFace, nameLabel, personName, ratingText } from "../lib/names.js";
import { levelName } from "../lib/rules-text.js";
import { colourOf, seatName } from "./seating.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @param {Scene} scene @param {number} seat */
export function avatar(scene, seat) {
  const sitter = scene.seats[seat];
  const { kind } = sitter;
  const initial = [...seatName(scene, seat)][0].toLocaleUpperCase(language);
  const colour = kind === "open" ? null : colourOf(scene, seat);
  const picture = kind === "person" ? initial : kind === "bot" ? [botFace(sitter), icon("bot")] : icon("plus");
  return el("span", { class: "avatar", "data-colour": colour, "aria-hidden": true }, picture);
}

/** The small print under a name. @param {Scene} scene @param {number} seat @param {boolean} [online] */
export function describeSeat(scene, seat, online = true) {
  const sitter = scene.seats[seat];
  const partner = scene.seat !== null && seat !== scene.seat && colourOf(scene, seat) === colourOf(scene, scene.seat);
  /** @type {(string | number | false | null | undefined)[]} */
  const remarks = [partner && t("Partner")];
  if (sitter.kind === "bot") {
    const { level, stand_in, first } = sitter;
    remarks.push(levelName(level), stand_in && t("{level} stood in", { level: levelName(stand_in) }));
    remarks.push(first && t("for {name}", { name: personName(first) }));
  }
  if (sitter.kind === "person") {
    const absence = sitter.left ? t("Has left") : sitter.away ? t("Away") : !online && t("Offline");
    if (absence && scene.status !== "over") return absence;
    remarks.push(sitter.guest && seat !== scene.seat && t("Guest"), ratingText(sitter));
  }
  return remarks.filter(Boolean).join(" · ");
}

/** @param {Scene} scene @param {number} seat @param {string} remark */
export function nameplate(scene, seat, remark) {
  return el("span", { class: "who" }, nameLabel(scene.seats[seat]), el("small", {}, remark));
}
