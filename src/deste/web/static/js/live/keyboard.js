/** Playing by keyboard. The hand is one tab stop, and the focus stays in it as cards come and go. */

import { announce } from "../board/notices.js";
import { seatNames, sidesOf } from "../board/seating.js";
import { drawingOf, inPlay } from "../games/index.js";
import { openCalls } from "./calls.js";
import { askHint, chooseCall, passSelected } from "./moves.js";

/** @typedef {import("./page.js").LivePage} LivePage */

function cardsInHand() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".hand .card"))];
}

/** @param {HTMLElement | undefined} chosen */
function makeTabStop(chosen) {
  for (const card of cardsInHand()) card.tabIndex = card === chosen ? 0 : -1;
}

/** @param {HTMLElement[]} cards */
function firstChoice(cards) {
  return cards.find((card) => card.matches(".playable")) ?? cards[0];
}

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const wasInHand = focused?.closest(".hand, #choices, #summary");
  const index = focused instanceof HTMLElement ? cardsInHand().indexOf(focused) : -1;
  const wasTurn = document.querySelector(".hand .playable");
  redraw();
  const cards = cardsInHand();
  const nearest = cards.find((card) => card === focused) ?? cards[Math.min(index, cards.length - 1)];
  const turnBegins = !wasTurn && document.querySelector(".hand .playable");
  const target = !nearest || (turnBegins && !nearest.matches(".playable")) ? firstChoice(cards) : nearest;
  makeTabStop(target);
  if (!wasInHand || (index < 0 && focused?.matches("button") && focused.getClientRects().length)) return;
  (target ?? document.querySelector(".hand"))?.focus({ preventScroll: true });
}

/** @param {LivePage} page */
function describeTable(page) {
  const { scene } = page.state;
  if (!scene || !inPlay(scene)) return;
  const scores = sidesOf(scene).map((side) => `${seatNames(scene, side)}: ${scene.view.scores[side[0]]}`);
  announce(`${drawingOf(scene).describe(scene)} ${scores.join("; ")}`);
}

/** By position, so that they work in a Cyrillic layout too. @type {Record<string, (page: LivePage) => unknown>} */
const LETTERS = { KeyH: askHint, KeyP: passSelected, KeyT: describeTable };

/** @param {LivePage} page */
export function setUpKeyboard(page) {
  addEventListener("keydown", (event) => onKey(page, event));
}

/** @param {LivePage} page @param {KeyboardEvent} event */
function onKey(page, event) {
  const { target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof HTMLElement)) return;
  if (target.closest("input, select, textarea, dialog, #result")) return;
  // A held key must not play the next card as well.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const cards = cardsInHand();
  const at = cards.indexOf(target);
  if (target.closest(".hand, #choices") && !event.repeat) {
    if (event.code in LETTERS) return void LETTERS[event.code](page);
    const call = page.state.scene && openCalls(page.state.scene).find(({ key }) => event.code === `Key${key}`);
    if (call) return chooseCall(page, call);
  }
  const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[event.key];
  if (index === undefined || !cards.length) return;
  event.preventDefault();
  const next = at < 0 ? firstChoice(cards) : cards.at(index);
  makeTabStop(next);
  next?.focus();
}
