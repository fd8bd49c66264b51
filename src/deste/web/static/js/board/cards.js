/** Cards as pictures and as words. */

import { el, staticUrl, svg } from "../lib/dom.js";
import { t, tp } from "../lib/i18n.js";
import { recall } from "../lib/storage.js";

export const RANKS = "23456789TJQKA";
const SPRITE = staticUrl("img/cards.svg");

/** @type {Record<string, string>} */
const RANK_NAMES = {
  T: "10",
  J: tp("rank", "jack"),
  Q: tp("rank", "queen"),
  K: tp("rank", "king"),
  A: tp("rank", "ace"),
};

/** @param {string} card */
export function cardName(card) {
  const rank = RANK_NAMES[card[0]] ?? card[0];
  if (card[1] === "C") return t("{rank} of clubs", { rank });
  if (card[1] === "D") return t("{rank} of diamonds", { rank });
  return card[1] === "H" ? t("{rank} of hearts", { rank }) : t("{rank} of spades", { rank });
}

/** @param {string[]} cards */
export function cardNames(cards) {
  return cards.map(cardName).join(", ");
}

/** @param {string} card */
export function face(card) {
  const picture = svg("use", { href: `${SPRITE}#card-${card}` });
  return svg("svg", { class: "face", viewBox: "0 0 100 140", "aria-hidden": true }, picture);
}

/** @param {string} card @param {import("../lib/dom.js").Attributes} [attributes] */
export function faceUp(card, attributes = {}) {
  const name = cardName(card);
  return el("div", { class: "card", "data-card": card, role: "img", "aria-label": name, ...attributes }, face(card));
}

/** @param {import("../lib/dom.js").Attributes} [attributes] */
export function faceDown(attributes = {}) {
  return el("div", { class: "card", ...attributes }, el("div", { class: "face back" }));
}

/** A card small enough to stand in a line of text. @param {string} card */
export function chip(card) {
  const suit = svg("svg", { viewBox: "-11 -11 22 22" }, svg("use", { href: `${SPRITE}#suit-${card[1]}` }));
  const attributes = { class: "chip", "data-suit": card[1], role: "img", "aria-label": cardName(card) };
  return el("span", attributes, card[0] === "T" ? "10" : card[0], suit);
}

/** @param {string[]} cards */
export function chips(cards) {
  return el("span", { class: "chips" }, cards.map(chip));
}

/**
 * Compares cards in the order that the player chose. By default black and red suits take turns, so that neighbours differ.
 * @param {"suit" | "rank"} groupsBy @returns {(a: string, b: string) => number}
 */
export function handOrder(groupsBy) {
  const suits = recall("suitOrder", "CDSH");
  const direction = recall("highFirst", false) ? -1 : 1;
  return (a, b) => {
    const byRank = direction * (RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
    const bySuit = suits.indexOf(a[1]) - suits.indexOf(b[1]);
    return groupsBy === "suit" ? bySuit || byRank : byRank || bySuit;
  };
}
