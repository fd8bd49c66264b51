/** The way into a first hand: a rules page's entry, and a part of the home page. */

import { find } from "../lib/dom.js";
import { playerCount } from "../lib/games.js";
import { attempt } from "./forms.js";
import { openTable } from "./seating.js";

/** @param {string} game @param {import("../lib/games.js").Rules} rules */
function openFirstHand(game, rules) {
  const seats = ["me", ...Array(playerCount(game, rules) - 1).fill("easy")];
  const options = { game, rules, seats, listed: false, turn_seconds: 0, seat_draw: false };
  return openTable(options, "?teach");
}

export function start() {
  for (const button of document.querySelectorAll("[data-teach]")) {
    const area = find("#learn");
    const { teach = "", rules = "" } = /** @type {HTMLElement} */ (button).dataset;
    button.addEventListener("click", () => attempt(area, () => openFirstHand(teach, JSON.parse(rules)), area));
  }
}
