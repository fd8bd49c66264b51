/** The line under the middle of the felt: what has just happened. */

import { chip } from "../board/cards.js";
import { takeOverText } from "../board/first-holders.js";
import { seatName } from "../board/seating.js";
import { isMars, winnerText } from "../board/winner-text.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";

/** @param {import("./types.js").GameReplay} game @param {import("../board/types.js").Scene} scene @param {import("./types.js").Frame} frame */
export function caption(game, scene, { events, last }) {
  if (scene.result) {
    const words = winnerText({ ...scene, seat: null }, scene.result);
    const takeOvers = scene.seats.flatMap((_, seat) => takeOverText(scene, seat) ?? []);
    const winner = el("strong", {}, isMars(scene.result) ? `${words} · ${t("Mars!")}` : words);
    return el("span", {}, winner, takeOvers.length > 0 && el("small", {}, ` · ${takeOvers.join(" ")}`));
  }
  if (events.some(({ type }) => type === "deal")) return t("Hand {number}", { number: scene.view?.hand_number ?? 1 });
  const [{ type, seat, card }] = events;
  if (type === "points") return t("The administrator changed the point values. The scores follow at once.");
  const name = seatName(scene, seat);
  return (
    game.captions[type]?.(name, events[0], last?.card ?? "") ??
    sentence(t("{name} plays: {card}."), { name, card: chip(card) })
  );
}
