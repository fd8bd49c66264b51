/** Where things are on the felt, and how cards travel between those places. */

import { find } from "../lib/dom.js";
import { boxOf, flyAway, flyIn, still } from "./motion.js";

export const felt = find("#felt");
export const middle = find("#middle");

/** @param {number} seat @param {string} part */
export function partOfSeat(seat, part) {
  return find(`.seat[data-seat="${seat}"] ${part}`, HTMLElement, felt);
}

/** Redraws with a card gone from a hand to the middle, or back. @param {import("./types.js").Play} play @param {() => void} redraw */
export function moveCard({ seat, card }, redraw) {
  const locate = () => felt.querySelector(`:is(.fan, #middle) > [data-card="${card}"]`);
  const before = locate();
  const from = !still() && boxOf(before ?? partOfSeat(seat, ".fan").lastElementChild ?? partOfSeat(seat, ".avatar"));
  redraw();
  const after = locate();
  if (from && after && after !== before) flyIn(after, from);
  return after !== before;
}

/** Redraws, and flies in the cards that are new to each hand. @param {(seat: number) => Element} source @param {() => void} redraw */
export function handOut(source, redraw) {
  const held = new Set(felt.querySelectorAll(".fan > .card"));
  redraw();
  if (still()) return;
  for (const [seat, fan] of [...felt.querySelectorAll(".fan")].entries()) {
    const from = boxOf(source(seat));
    const dealt = [...fan.children].filter((card) => !held.has(card));
    for (const [index, card] of dealt.entries()) flyIn(card, from, 1 + (index * 320) / dealt.length + seat * 20);
  }
}

/** Sends the cards in the middle to whoever took them. @param {number} seat */
export function collect(seat) {
  if (!still()) flyAway(middle.querySelectorAll(":scope > .card"), boxOf(partOfSeat(seat, ".avatar")));
}
