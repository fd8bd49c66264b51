/** One seat's cards: face down, face up, or as buttons for the player who holds them. */

import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { arrange, keyed } from "../lib/keyed.js";
import { cardName, face, faceDown, faceUp } from "./cards.js";

/**
 * @typedef {object} Marks
 * @property {string[]} [legal]
 * @property {string[]} [selected]
 * @property {string[]} [hinted]
 * @property {string[]} [fresh]
 * @property {boolean} [choosing] several cards are picked before any is sent
 * @property {(card: string) => void} [onCard]
 */

/** @param {HTMLElement} fan @param {import("./types.js").Keyed[]} parts */
function spread(fan, parts) {
  fan.style.setProperty("--count", String(parts.length));
  const cards = arrange(fan, parts);
  for (const [index, card] of cards.entries()) card.style.setProperty("--index", String(index));
  return cards;
}

/** @param {HTMLElement} fan @param {number} count */
export function drawHidden(fan, count) {
  fan.className = "fan";
  fan.setAttribute("role", "img");
  fan.setAttribute("aria-label", tn("{n} card", "{n} cards", count));
  spread(
    fan,
    Array.from({ length: count }, (_, index) => keyed(index, faceDown)),
  );
}

/** @param {HTMLElement} fan @param {string[]} cards @param {string} label @param {Marks} marks */
export function drawOpen(fan, cards, label, { legal = [], selected = [], hinted = [], fresh = [], choosing, onCard }) {
  fan.className = onCard ? "fan open hand" : "fan open";
  fan.setAttribute("role", "group");
  fan.setAttribute("aria-label", label);
  /** @param {string} card */
  const make = (card) =>
    onCard
      ? el("button", { type: "button", class: "card", "data-card": card, onclick: () => onCard(card) }, face(card))
      : faceUp(card);
  const elements = spread(
    fan,
    cards.map((card) => keyed([card, Boolean(onCard)], () => make(card))),
  );
  for (const [index, element] of elements.entries()) {
    const card = cards[index];
    const states = {
      playable: legal.includes(card),
      barred: legal.length > 0 && !legal.includes(card),
      selected: selected.includes(card),
      hinted: hinted.includes(card),
      fresh: fresh.includes(card),
    };
    for (const [name, on] of Object.entries(states)) element.classList.toggle(name, on);
    const remarks = [states.fresh && t("just received"), states.hinted && t("the expert's choice")];
    element.setAttribute("aria-label", [cardName(card), ...remarks].filter(Boolean).join(", "));
    if (!onCard) continue;
    element.setAttribute("aria-disabled", String(!states.playable));
    if (choosing) element.setAttribute("aria-pressed", String(states.selected));
    else element.removeAttribute("aria-pressed");
  }
}
