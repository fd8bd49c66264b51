/** The line under the middle of the felt: what has just happened. */

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { chip } from "../table/cards.js";
import { headline } from "../table/headline.js";
import { sentence } from "../table/pieces.js";
import { seatName } from "../table/seating.js";

/** @param {import("../table/types.js").Scene} scene @param {import("../table/types.js").TableEvent[]} events */
export function caption(scene, events) {
  if (scene.result) {
    const words = headline({ ...scene, seat: null }, scene.result);
    return el("strong", {}, scene.result.mars ? `${words} · ${t("Mars!")}` : words);
  }
  if (events.some(({ type }) => type === "deal")) return t("Hand {number}", { number: scene.view?.hand_number ?? 1 });
  const [{ type, seat, card }] = events;
  if (type === "points") return t("The administrator changed the point values. The scores follow at once.");
  const name = seatName(scene, seat);
  if (type === "pass") return t("{name} has chosen three cards.", { name });
  return sentence(t("{name} plays: {card}."), { name, card: chip(card) });
}
