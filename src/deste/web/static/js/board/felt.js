/** Where things are on the felt, and how cards travel between those places. */

import { el, find } from "../lib/dom.js";
import { drawNow } from "../lib/frame.js";
import { boxOf, flyAway, flyIn, still } from "./motion.js";

/** @param {number} seat @param {string} part */
export function partOfSeat(seat, part) {
  return find(`.seat[data-seat="${seat}"] ${part}`);
}

/** Shows what a seat says in a bubble. @param {number} seat @param {string} text @param {number} [ms] */
export function speak(seat, text, ms = 1600) {
  const words = el("bdi", {}, text);
  document.querySelector(`.seat[data-seat="${seat}"] .bubble`)?.replaceChildren(words);
  setTimeout(() => words.remove(), ms);
}

/** Redraws with a card gone from a hand to the middle, or back. @param {import("./types.js").Play} play @param {() => void} change */
export function moveCard({ seat, card }, change) {
  const locate = () => document.querySelector(`:is(.fan, #middle) > [data-card="${card}"]`);
  drawNow();
  const before = locate();
  const from = !still() && boxOf(before ?? partOfSeat(seat, ".fan").lastElementChild ?? partOfSeat(seat, ".avatar"));
  change();
  drawNow();
  const after = locate();
  if (from && after && after !== before) flyIn(after, from);
  return after !== before;
}

/** Redraws, and flies in the cards that are new to each hand. @param {(seat: number) => Element} source @param {() => void} change */
export function handOut(source, change) {
  drawNow();
  const held = new Set(document.querySelectorAll(".fan > .card"));
  change();
  drawNow();
  if (still()) return;
  for (const [seat, fan] of [...document.querySelectorAll(".fan")].entries()) {
    const from = boxOf(source(seat));
    const dealt = [...fan.children].filter((card) => !held.has(card));
    for (const [index, card] of dealt.entries()) flyIn(card, from, 1 + (index * 320) / dealt.length + seat * 20);
  }
}

/** Sends the cards in the middle to the pile of whoever took them. @param {number} seat */
export function collect(seat) {
  drawNow();
  const pile = partOfSeat(seat, ".captured");
  const target = pile.offsetWidth ? pile : partOfSeat(seat, ".avatar");
  flyAway(document.querySelectorAll("#middle > .card"), boxOf(target));
}
